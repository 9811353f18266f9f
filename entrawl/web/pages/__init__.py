"""The explorer's pages, one module for each subject."""

from entrawl.web.pages import categories, collection, enqueue, entity, jobs, search, session

routes = [
    route
    for module in (search, entity, categories, collection, enqueue, jobs, session)
    for route in module.routes
]
