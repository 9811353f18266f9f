import json
from collections import Counter

import pytest

from extractors.aboutness import Identity, Judge, Profile
from extractors.uris import unify

CELLIST = Identity(
    [
        "German cellist and composer (born 1961)",
        "deutsche Cellistin",
        "violoncelista alemã",
        "ドイツの作曲家",
    ],
    uris=["db.example/artist/7"],
    homes=["voss.example", "pages.example/~mira"],
    fame=4,
)
SWIMMER = Identity(["Australian swimmer", "australische Schwimmerin"], homes=["swim.example/voss"], fame=3)
SHARED = Profile(["Mira Voss", "Voss"], CELLIST, [SWIMMER])
ALONE = Profile(["Mira Voss", "Voss"], CELLIST)
BAND = Profile(
    ["The Lanterns"],
    Identity(["English rock band"], fame=80),
    [Identity(["1968 album by the Lanterns"], fame=40), Identity(["television series"], fame=5)],
)
FATHER = Profile(["Nils Orn"], Identity(["baker"]), [Identity(["judge, son of Nils Orn"], may_be_work=False)])
ATHLETE = Profile(["Mira Voss"], Identity(["Danish handball player"]), [Identity(["Norwegian violinist"])])
STRIKER = Profile(["Mira Voss"], Identity(["German footballer"]), [Identity(["Canadian musician"])])
FIRM = Profile(["Quince"], Identity(["technology company"]), [Identity(["fruit of the quince tree"])])
TOWN = Profile(["Arden"], Identity(["town in Belgium"]), [Identity(["musical group"])])
PITCHER = Profile(["山田花子"], Identity(["日本のプロ野球選手"]), [Identity(["日本の俳優"])], lang="ja")
CITY = Profile(["Arden"], Identity(["city in Belgium"], fame=90), longer_names=["Arden Holt"])
RUSSIAN = Profile(["Мира Фосс"], Identity(["виолончелистка"]), [Identity(["пловчиха"])], lang="ru")
JAPANESE = Profile(["山田花子"], Identity(["日本の作曲家"]), [Identity(["日本の水泳選手"])], lang="ja")


@pytest.mark.parametrize(
    ("profile", "title", "text", "verdict"),
    [
        (SHARED, "Mira Voss", "The cellist plays Bach tonight.", True),
        (SHARED, "Mira Voss", "New compositions for strings.", True),
        (SHARED, "Voss, Mira (1961)", "", True),
        (SHARED, "Interview", "Composer Mira K. Voss talks about her year.", True),
        (SHARED, "Mira Voss", "A violoncelista tocou em Lisboa.", True),
        (SHARED, "Mira Voss", "作曲家として知られる。", True),
        (SHARED, "Mira Voss wins gold", "Swimming: a record in the pool.", False),
        (SHARED, "Mira Voss", "Die Schwimmerin gewann.", False),
        (SHARED, "Mira Voss", "The German-born Australian swimmer.", False),
        (SHARED, "Mira Voss", "Photos and news.", None),
        (SHARED, "Mira Voss", "A German dentist.", None),
        (SHARED, "Mira Voss (disambiguation)", "Mira Voss, cellist. Mira Voss, swimmer.", None),
        (SHARED, "Cellists and composers", "A list that lacks her.", False),
        (SHARED, "Mira Vossberg", "The cellist plays Bach.", False),
        (ALONE, "Mira Voss", "Photos and news.", True),
        (ALONE, "MÍRA VOSS", "", True),
        (ALONE, "Mira Voss", "Mira Voss is a dentist in Leeds.", None),
        (ALONE, "Mira Voss", "Mira Voss ist eine Zahnärztin.", None),
        (ALONE, "Mira Voss", "Mira Voss is a cellist in Leeds.", True),
        (ALONE, "Voss", "Mineral water from Norway.", None),
        (ALONE, "Voss in concert", "The cellist returns.", True),
        (BAND, "Lanterns: every album ranked", "", True),
        (BAND, "The Lanterns", "All episodes of the television series.", False),
        (FATHER, "Nils Orn", "The judge ruled.", False),
        (CITY, "Hotels in Arden", "", True),
        (CITY, "Arden Holt", "The heiress Arden Holt threw a party.", None),
        (ALONE, "Search results for Mira Voss", "Nothing was found for Mira Voss.", False),
        (ATHLETE, "Mira Voss", "She played Sibelius with a Danish orchestra.", None),
        (ATHLETE, "Mira Voss", "A fiddle player of rare gifts.", None),
        (ATHLETE, "Mira Voss", "Her best season in handball.", True),
        (STRIKER, "Mira Voss", "The striker scored two goals.", True),
        (STRIKER, "Mira Voss", "Mittelstürmerin, Marktwert und Tore.", True),
        (STRIKER, "Mira Voss", "Albums, songs and concerts.", False),
        (STRIKER, "Anthem", "Singer Mira Voss opens the football final.", None),
        (FIRM, "Quince crumble", "A recipe: bake the quince with sugar.", False),
        (TOWN, "Arden", "A town of concerts, songs and jazz.", True),
        (PITCHER, "山田花子のプロフィール", "俳優の山田花子。", False),
        (ALONE, "Mira Voss: obituary", "She was 81, and lived in Leeds.", None),
        (ALONE, "Mira Voss", "Our clinic's dentists welcome new patients.", None),
        (ALONE, "Mira Voss: obituary", "She gave her last concert in May.", True),
        (
            STRIKER,
            "Mira Voss",
            "She spoke first. " + "Then it rained. " * 30 + "Two goals, one a penalty.",
            True,
        ),
        (RUSSIAN, "Концерт Миры Фосс", "Выступление виолончелистки.", True),
        (RUSSIAN, "Рекорд Миры Фосс", "Победа пловчихи.", False),
        (JAPANESE, "山田花子の新作", "作曲家の山田花子が語る。", True),
        (JAPANESE, "山田花子が優勝", "日本の水泳選手。", False),
        (Profile(["Nils Orn"]), "News", "Nils Orn is a baker.", True),
        (Profile(["!!!"]), "!!! on tour", "", True),
        (Profile(["!!!"]), "On tour", "", False),
    ],
)
def test_text_decides(profile, title, text, verdict):
    assert Judge(profile).judge(unify("http://news.example/1"), title, text) is verdict


@pytest.mark.parametrize(
    ("url", "verdict"),
    [
        ("https://www.voss.example/tour", True),
        ("http://db.example/artist/7/", True),
        ("http://pages.example/~mira/cv", True),
        ("http://swim.example/voss", False),
        ("http://pages.example/~miranda", False),
        ("http://voss.example.net/", None),
        ("http://news.example/cellist-mira-voss", True),
        ("http://miravoss.example/", None),
    ],
)
def test_address_decides(url, verdict):
    assert Judge(SHARED).judge(unify(url), "Welcome", "") is verdict


def test_words_far_from_the_name_do_not_count():
    text = "Mira Voss spoke. " + "Nothing else happened there. " * 40 + "A swimmer won."
    assert Judge(SHARED).judge(unify("http://news.example/1"), "News", text) is None


@pytest.mark.parametrize(("mentions", "verdict"), [(1, False), (2, True)])
def test_a_passing_mention_is_not_enough(mentions, verdict):
    text = "The festival had many guests. " * 40 + "The cellist Mira Voss played. " * mentions
    assert Judge(ALONE).judge(unify("http://news.example/1"), "Festival", text) is verdict


def test_keyword_tells_the_entity_from_its_rivals():
    assert Judge(SHARED).keyword() == "cellist"
    assert Judge(Profile(["Nils Orn"])).keyword() is None


def test_recorded_hits_go_to_the_right_python(shared):
    language = Identity(["general-purpose programming language"], homes=["python.org"], fame=150)
    snake = Identity(["genus of reptiles"], fame=60)
    hits = json.loads((shared / "data/services/searxng/search.json").read_bytes())["results"]

    def verdicts(own, rival):
        judge = Judge(Profile(["Python"], own, [rival]))
        return Counter(judge.judge(unify(hit["url"]), hit["title"], hit["content"]) for hit in hits)

    assert verdicts(language, snake)[True] > len(hits) / 2
    assert verdicts(language, snake)[False] == 0
    assert verdicts(snake, language)[True] == 1  # A dictionary's entry on the snake.
