"""Pages that a site serves with a good status in place of the one that was asked for."""

import re

from extractors.page import Page

LONGEST_TEXT = 600  # Characters. A page that says more is only about these things.
MOST_LINKS = 3
LONGEST_SHELL = 2000  # Characters of markup, for a page that keeps its message in a frame.
LONGEST_PARKED = 40_000  # Characters of markup in which to look for a banner that is not main text.

# What only a bot check says to its visitor. Both patterns are for lower-case text.
BOT_CHECK = r"""
(?:not|you) a (?:ro)?bot\b|you(?: are|['’]re) (?:a )?human|are you (?:a )?human|checking your browser
|unusual (?:activity|traffic) from|just a moment\.\.\.|attention required!|you have been blocked
|request is being verified|robot challenge|checking the site connection
|request unsuccessful|complete the (?:captcha|security check)|enable javascript and cookies to continue
|es un ser humano|é humano|êtes (?:un )?humain|ein mensch sind|kein roboter|pas un robot|es un robot|é um robô
|не робот|jesteś robotem|ロボットでは|人机验证|로봇이 아
""".replace("\n", "")
_OUTAGE = re.compile(
    r"(?:down for|under|scheduled|undergoing) maintenance|maintenance mode|back (?:soon|shortly)"
    r"|(?:service|site is|temporarily) unavailable|database (?:connection|error)|(?:internal )?server error"
    r"|bad gateway|gateway time-?out|(?:bandwidth|resource) limit|too many connections"
    r"|wartungsarbeiten|en mantenimiento|en maintenance|in manutenzione|em manutenção|технические работы"
    r"|メンテナンス中|维护中"
)
_DOMAIN = r"[a-z\d][a-z\d-]{0,62}(?:\.[a-z\d-]{2,63}){1,3}"
_ON_OFFER = r"(?:is|may be|might be) (?:now )?(?:for sale|available for (?:sale|purchase)|parked)"
_PARKED = re.compile(
    rf"domain (?:name )?(?:{_DOMAIN} )?(?:{_ON_OFFER}|(?:has|is) (?:expired|been parked))"
    r"|buy this domain|web ?page is parked|parked (?:free|for free),? (?:courtesy|by|with)"
    r"|domain (?:\S{4,80} )?(?:steht zum verkauf|ist geparkt)|diese domain kaufen"
    r"|domaine (?:\S{4,80} )?est (?:à vendre|en vente)"
    r"|dom[ií]nio (?:\S{4,80} )?(?:está (?:en|a la|à) ven[td]a|è in vendita)"
    r"|домен (?:\S{4,80} )?прода[её]тся|このドメインを購入|域名正在出售"
)
_PARKED_TITLE = re.compile(rf"\b({_DOMAIN})\W{{1,5}}(?:this (?:website|domain) )?{_ON_OFFER}")
# Parking services draw their adverts with scripts, and sign the page so that ad blockers let them through.
_PARKED_SHELL = re.compile(r"""data-adblockkey=|/adsense/domains/|location\.href ?= ?["']/lander["']""")
_BOT_CHECK = re.compile(BOT_CHECK)
_GATE_TITLES = ("Just a moment...", "Attention Required!")  # Of checks that explain themselves at length.


def is_bot_check(page: Page, title: str, text: str) -> bool:
    if title in _GATE_TITLES or text.lower().rstrip(".") == "access denied":
        return True
    # A site's own page may have a captcha on a form, but it has the site's menus too.
    if len(text) > LONGEST_TEXT or len(page.tree.css("a[href]")) > MOST_LINKS:
        return False
    shell = page.html if not text and len(page.html) < LONGEST_SHELL else ""
    return bool(_BOT_CHECK.search(f"{title} {text} {shell}".lower()))


def is_parked(page: Page, text: str) -> bool:
    """Whether the domain has lapsed, and now shows adverts or its own price at every address."""
    title = page.title[:LONGEST_TEXT].lower()
    # A broker's page is long. Unlike news of a sale, it has the domain in its address.
    if (offer := _PARKED_TITLE.search(title)) and offer[1] in page.url.lower():
        return True
    if len(text) > LONGEST_TEXT:
        return False
    markup = page.html.lower() if len(page.html) <= LONGEST_PARKED else ""
    return bool(_PARKED.search(f"{title} {text.lower()} {markup}") or _PARKED_SHELL.search(markup))


def is_outage(page: Page, said: str) -> bool:
    """`said` is all that the page shows, in lower case."""
    return not page.html.strip() or (len(said) <= LONGEST_TEXT and bool(_OUTAGE.search(said)))
