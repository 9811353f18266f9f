"""`scrapy_crawl.py EXTRACTOR FILE` fetches and extracts the URLs in the file, and prints how many it read."""

import sys
from pathlib import Path

from scrapy import Request, Spider
from scrapy.crawler import CrawlerProcess

# Everything that costs time and that this crawl can do without is off.
SETTINGS = {
    "CONCURRENT_REQUESTS": 64,
    "CONCURRENT_REQUESTS_PER_DOMAIN": 8,
    "DOWNLOAD_DELAY": 0,
    "COOKIES_ENABLED": False,
    "HTTPPROXY_ENABLED": False,
    "LOG_LEVEL": "ERROR",
    "METAREFRESH_ENABLED": False,
    "REFERER_ENABLED": False,
    "ROBOTSTXT_OBEY": False,
    "TELNETCONSOLE_ENABLED": False,
}


def load_extractor(name):
    if name == "trafilatura":
        from trafilatura import extract

        return lambda html: extract(html, include_comments=False)
    from resiliparse.extract.html2text import extract_plain_text

    return lambda html: extract_plain_text(html, main_content=True, alt_texts=False, comments=False)


class Pages(Spider):
    name = "pages"
    read = 0

    async def start(self):
        for url in self.urls:
            yield Request(url, dont_filter=True)

    def parse(self, response):
        self.extract(response.text)
        self.read += 1


if __name__ == "__main__":
    process = CrawlerProcess(SETTINGS)
    crawler = process.create_crawler(Pages)
    process.crawl(crawler, extract=load_extractor(sys.argv[1]), urls=Path(sys.argv[2]).read_text().split())
    process.start()
    print(crawler.spider.read)
