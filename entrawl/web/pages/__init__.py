"""The explorer's pages, one module for each subject."""

from entrawl.web.pages import categories, collection, enqueue, entity, jobs, search, session, songs

routes = [
    route
    for module in (search, entity, songs, categories, collection, enqueue, jobs, session)
    for route in module.routes
]
