"""What pages say around lyrics, in the languages of the larger lyrics sites. No site is named here."""

import re

from extractors.barriers import BOT_CHECK


def _any(pattern: str) -> re.Pattern[str]:
    """For lower-case text, which is several times faster to search than ignoring case."""
    return re.compile(pattern.replace("\n", ""))


LYRICS = (
    "lyrics?|letras?|paroles|songtexte?|songteksten|songtekst|liedtext|testo|testi|tekst[iy]?|texty?|versuri"
    "|dalsz[oö]veg|sanat|s[oö]z(?:leri|[uü])|l[aå]ttext|sangtekst|lirik|текст|слова"
    "|στίχοι|στιχοι|מילים|كلمات|متن|लिरिक्स|가사|歌詞|歌词|เนื้อเพลง|lời bài hát|loi bai hat"
    "|laulus[oõ]nad|[zž]od[zž]iai|v[aā]rdi|besedilo|lletra|lrc|chords?|akordy?|akor|acordes|accordi|cifra|аккорды"
)

SECTION = (
    "(?:pre|post)?[- ]?(?:chorus|hook|refrain)|verse|bridge|intro|outro|interlude|solo|break|coro|estribillo"
    "|verso|puente|refr[aã]o|couplet|pont|strophe|refren|refrein|ref|ritornello|strofa|zwrotka|nakarat|reff"
    "|припев|куплет|פזמון|副歌|サビ|후렴"
)

INSTRUMENTAL = _any("""
i?n?str[uü]ment[aá][al]|enstr[uü]mantal|instrumenteel|инструментал|інструментал|ορχηστρικ|אינסטרומנטלי
|موسيقى فقط|معزوفة|بی ?کلام|インスト|纯音乐|純音樂|純音楽|연주곡|경음악|บรรเลง|không lời|वाद्य|hangszeres
""")

# An invitation to flag a song, or a link to its backing track, says nothing about the song.
NOT_A_NOTICE = _any(r"\b(?:mark|flag|report|set|if|not|version|download|karaoke|genres?|tags?)\b")

MISSING = _any(r"""
not (?:be )?found|\b404\b|no lyrics|(?:not|n't) (?:yet )?have (?:the|these|any|this) |not (?:yet )?available
|(?:were|been) (?:removed|taken down)|unavailable|yet to be|not (?:authori[sz]|licens)ed
|no results|be the first to add|no encontrad|não encontrad|introuvable
|nicht gefunden|non trovat|nie znaleziono|не найден|見つかりません|找不到|no disponible|não disponível
|pas (?:encore )?disponible|nicht verfügbar|non disponibil
""")

LISTING = _any(r"""
^search\b|search results|results for|track ?list|discograph|resultados|résultats|suchergebnis|risultati
|wyszukiwar|результаты поиска|検索結果|搜索结果|搜尋結果|검색 ?결과
""")

ASIDE = _any(r"""
\bcomm?ent|kommentar|komentar|yorum|коммент|コメント|评论|댓글
|\breviews?\b|popular|trending|related|similar
|you (?:may|might)|of the day|\bresponses\b|\breplies\b|\brandom\b
""")

# A song of this title that the artist wrote has the same words, whoever sings it on the page.
PERFORMER = _any(r"""
\b(?:sung|performed|recorded|song|single) (?:is )?by\b|\bvoice of\b
|^\W*(?:artist[ae]?s?|singers?|singer\(s\)|vocals?|band|performer|interpret\w*|interprète|intérprete|cantante
|penyanyi|artis|sanatçı|wykonawca|ca sĩ(?: thể hiện)?|исполнитель|виконавець|ביצוע|غناء|歌手?|演唱
|가수|아티스트|authors?|(?:song)?writers?(?:\(s\))?|lyricists?|words) ?[:：]
""")

# Where a song was expected, weaker signs will do.
CHALLENGE = _any(rf"""
{BOT_CHECK}|captcha|unusual (?:activity|traffic)|attention required|access denied|request for access
|security check|too many requests|automated (?:access|requests|queries)|been blocked
|bot (?:detection|protection)|verify(?:ing)? (?:that )?you|un robot|um robô|验证码
""")

CHALLENGE_MARKUP = _any("captcha|turnstile|_Incapsula_|challenge-(?:form|platform)")

TRANSLATION = _any("""
translat|traduc|tradu[çz]|[üu]bersetz|vertalin|t[łl]umacz|p[řr]eklad|prevod|prijevod|fordítás|çeviri|käännös
|översätt|terjemah|перевод|переклад|μετάφραση|תרגום|ترجم|和訳|対訳|翻訳|翻译|翻譯|번역|해석
|[語语]訳|(?:lời|bản) dịch|คำแปล
""")

PREVIEW = _any(r"""
(?:read|see|show|view|unlock|get) (?:the )?(?:full|complete|rest|more)|continue reading|preview|excerpt
|\d+ ?% of|(?:log|sign) ?(?:in|up) to (?:see|read|view)|not for commercial use|letra completa
""")

CREDIT = _any(rf"""
^\W*(?:(?:{LYRICS}|words|music|written|composed|produced|arranged|performed|published|submitted|typed|added
|corrected|directed|transcribed|translated|posted|licensed|provided|powered|sung|vocals|and|&|/|,) ?)+ by\b
|^\W*(?:{LYRICS}|artists?|artista|album|álbum|song(?: title| name)?
|title|track|singers?|(?:song)?writers?(?:\(s\))?
|composers?|lyricists?|authors?|producers?|publishers?|music|label
|released?(?: date)?|genre|year|source|credits?
|movie|film|tags|views|rating|composição|compositor(?:es)?|auteurs?
|compositeurs?|autor[ei]?s?|musi[kc]a?|música
|musique|muzyka|słowa|söz|müzik|музыка|автор|исполнитель|לחן|ألحان|الحان|작사|작곡|편곡)
(?: ?(?:&|and|/|et|y|e|und|и) ?\w+)? ?[:：]
|^\W*(?:作[詞词曲]|[編编]曲|[詞词曲歌唄]|演唱|歌手|[監监][製制]|制作人|ศิลปิน|อัลบั้ม)[\s:：／/・]
|^\W*(?:thanks? (?:you )?to|merci [àa]|gracias a|grazie a
|danke? an)\b.*\b(?:{LYRICS}|correct\w*|sending|adding)\b
|^\((?:from ["“]|feat\. ).*\)$
|[©℗]|^copyright\b|all rights reserved|not for commercial use
""")

ADVERT = _any(r"""
https?://|www\.|\w\.(?:com|net|org|info|ru|de)\b|\w@\w+\.\w|ringtone|^#\w+ #\w
|^\W*(?:capo\b.{0,12}\d|(?:capo|tuning) ?:|no capo\W*$)
|^\W*(?:advertisements?|sponsored(?: links)?|ad
|publicidade?|publicité|pubblicità|werbung|anzeige|reklama|реклама|広告|广告|you might also like)\W*$
""")

# These can be sung too, so they count only at the edges of a text.
CHATTER = _any(rf"""
\b(?:{LYRICS.replace("|texty?", "").replace("|слова", "").replace("|paroles", "").replace("|letras?", "")})\b
|歌詞|歌词|^(?:letra|paroles) d|\b(?:corrections?|submit|comments?
|facebook|twitter|spotify|download|subscribe|click here|pre-order|official (?:music )?(?:video|audio)
|new (?:album|single)|tickets (?:are )?on sale)\b
|^\W*(?:print|share|embed|edit|report|copy|(?:read|show|see) (?:more|less))\W*$
""")
