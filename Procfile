fetcher: entrawl work --extractors 0
extractor: entrawl work --fetchers 0
web: entrawl serve --no-workers --port $PORT
