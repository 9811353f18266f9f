"""A lapsed domain, and an archive that has it from before."""

from tests.support.services import synthetic

PARKED = "<title>Related searches</title><header>This domain may be for sale.</header><a href=/1>Loans</a>"


def archive(web, copies):
    """Serves each URL's copies, one a year from 2001 on, and gives the settings that make it `cdx`."""
    rows = []
    for url, pages in copies.items():
        for year, html in enumerate(pages, 2001):
            rows.append(f'{{"url": "{url}", "timestamp": "{year}0101000000", "status": "200"}}\n')
            web.add(f"/{year}0101000000id_/{url}", html)
    web.add("/cdx", synthetic("".join(rows)))
    return {"ENTRAWL_SOURCES__CDX__URL": web.url(), "ENTRAWL_SOURCES__CDX__ENABLED": "true"}
