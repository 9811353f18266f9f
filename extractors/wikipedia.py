"""Wikipedia's conventions, shared by the dump reader and the live source."""

from extractors.uris import Uri, is_homepage

# Wildemann & Holzmann 2019: a bare domain is usually the official site.
HOMEPAGE_VOTE = 10
DEEP_LINK_VOTE = 5

# The headings that each edition puts over its external links, in lower case.
HEADINGS: dict[str, tuple[str, ...]] = {
    "ar": ("وصلات خارجية", "روابط خارجية"),
    "arz": ("لينكات برانيه", "لينكات", "وصلات خارجيه"),
    "bg": ("външни препратки", "външни връзки"),
    "bn": ("বহিঃসংযোগ",),
    "ca": ("enllaços externs", "enllaç extern"),
    "ceb": ("mga sumpay sa gawas", "sumpay sa gawas"),
    "cs": ("externí odkazy",),
    "da": ("eksterne henvisninger", "ekstern henvisning", "eksterne links", "eksterne kilder/henvisninger"),
    "de": ("weblinks", "weblink"),
    "el": ("εξωτερικοί σύνδεσμοι", "εξωτερικές συνδέσεις"),
    "en": ("external links", "external link"),
    "eo": ("eksteraj ligiloj",),
    "es": ("enlaces externos", "enlace externo"),
    "et": ("välislingid",),
    "eu": ("kanpo estekak", "kanpo loturak"),
    "fa": ("پیوند به بیرون", "پیوندهای بیرونی"),
    "fi": ("aiheesta muualla",),
    "fr": ("liens externes", "lien externe"),
    "gl": ("ligazóns externas",),
    "he": ("קישורים חיצוניים",),
    "hi": ("बाहरी कड़ियाँ", "बाहरी कड़ियां"),
    "hr": ("vanjske poveznice",),
    "hu": ("további információk", "külső hivatkozások"),
    "hy": ("արտաքին հղումներ",),
    "id": ("pranala luar",),
    "it": ("collegamenti esterni",),
    "ja": ("外部リンク",),
    "ko": ("외부 링크", "바깥 고리"),
    "lt": ("nuorodos",),
    "lv": ("ārējās saites",),
    "ms": ("pautan luar",),
    "nl": ("externe links", "externe link"),
    "nn": ("bakgrunnsstoff",),
    "no": ("eksterne lenker",),
    "pl": ("linki zewnętrzne",),
    "pt": ("ligações externas", "ligação externa", "links externos"),
    "ro": ("legături externe",),
    "ru": ("ссылки", "внешние ссылки"),
    "sh": ("vanjske veze", "spoljašnje veze"),
    "simple": ("other websites",),
    "sk": ("externé odkazy",),
    "sl": ("zunanje povezave",),
    "sr": ("спољашње везе", "spoljašnje veze"),
    "sv": ("externa länkar",),
    "th": ("แหล่งข้อมูลอื่น",),
    "tr": ("dış bağlantılar",),
    "uk": ("посилання", "зовнішні посилання"),
    "vi": ("liên kết ngoài",),
    "zh": ("外部链接", "外部連結", "外部鏈接", "外部连接", "外部連接", "外部鏈結"),
}


def is_links_heading(heading: str, lang: str) -> bool:
    """Articles translated from English often keep its heading, so that one counts everywhere."""
    heading = " ".join(heading.lower().split())
    return heading in HEADINGS.get(lang, ()) or heading in HEADINGS["en"]


def link_vote(uri: Uri) -> int:
    return HOMEPAGE_VOTE if is_homepage(uri) else DEEP_LINK_VOTE


def subject_key(title: str, lang: str) -> str:
    """`the Beatles` is `en:The_Beatles`: MediaWiki ignores the first letter's case and runs of spaces."""
    title = "_".join(title.replace("_", " ").split())
    first = title[:1].upper()
    return f"{lang}:{first if len(first) == 1 else title[:1]}{title[1:]}"


def subject_title(key: str) -> str:
    return key.partition(":")[2].replace("_", " ")
