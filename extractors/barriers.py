"""Pages that a site serves with a good status in place of the one that was asked for."""

import re

from extractors.page import Page

LONGEST_TEXT = 600  # Characters. A page that says more is only about these things.
MOST_LINKS = 3
LONGEST_SHELL = 2000  # Characters of markup, for a page that keeps its message in a frame.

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


def is_outage(page: Page, said: str) -> bool:
    """`said` is all that the page shows, in lower case."""
    return not page.html.strip() or (len(said) <= LONGEST_TEXT and bool(_OUTAGE.search(said)))
