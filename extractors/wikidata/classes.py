"""An item's type, told without Wikidata's class tree, which would cost a request for each level."""

from collections.abc import Collection

# Common values of "instance of" (P31). Where an item has several, the type listed first wins.
CLASSES = {
    "person": {5, 15632617, 20643955, 21070568},  # Human; fictional, biblical and legendary human.
    "place": {
        *(515, 532, 3957, 5084, 5119, 15284, 486972, 1549591, 1637706),  # Settlements.
        *(6256, 3624078, 3024240, 35657, 10864048, 56061, 82794),  # Countries and regions.
        *(262166, 484170, 747074, 2074737),  # Municipalities of Germany, France, Italy and Spain.
        *(5107, 165, 4022, 8502, 8072, 23397, 23442, 46831, 46169, 22698),  # Land and water.
        *(41176, 16970, 23413, 12280, 55488, 483110, 1248784, 79007),  # Buildings and roads.
    },
    "organisation": {
        *(43229, 163740, 79913, 48204, 157031, 484652, 245065, 327333, 7278, 178790),
        *(4830453, 783794, 891723, 6881511, 22687, 46970, 18127, 2085381),  # Businesses.
        *(3918, 875538, 902104, 3914, 9826, 31855),  # Schools and institutes.
        *(215380, 2088357, 5741069, 9212979, 42998),  # Musical groups.
        *(476028, 847017, 12973014),  # Clubs and teams.
    },
    "work": {
        *(386724, 17537576, 838948, 3305213, 860861),  # Works of art.
        *(571, 8261, 7725634, 47461344, 3331189, 25379, 5185279, 1004, 21198342),  # Literature.
        *(13442814, 191067, 11032, 41298, 5633421, 1002697),  # Articles and periodicals.
        *(11424, 24862, 202866, 506240, 5398426, 15416, 21191270),  # Film and television.
        *(482994, 169930, 134556, 7366, 207628, 105543609, 1344, 2743),  # Music.
        *(7397, 7889, 341, 35127),  # Software, games and websites.
    },
}

# Properties that few items of any other type have, for the long tail of classes.
TELLING_PROPERTIES = {
    "person": {"P569", "P19"},  # Date and place of birth.
    "organisation": {"P159", "P452", "P1454", "P169", "P740"},  # Seat, industry, legal form, chief, origin.
    "work": {"P50", "P57", "P86", "P175", "P577"},  # Author, director, composer, performer, publication.
    "place": {"P625", "P1082"},  # Coordinates, population.
}

# Disambiguation pages, categories, lists, templates and the like describe no subject.
WIKIMEDIA_PAGES = {4167410, 22808320, 4167836, 13406463, 11266439, 14204246, 4663903, 15184295, 17362920}

# Animals have birthdays too, and events have coordinates.
_EVENT_DATES = {"P585", "P580"}
_TAXON = "P10241"


def entity_type(classes: Collection[int], properties: Collection[str]) -> str | None:
    for name, members in CLASSES.items():
        if not members.isdisjoint(classes):
            return name
    for name, telling in TELLING_PROPERTIES.items():
        if any(key in properties for key in telling):
            is_event = name == "place" and not _EVENT_DATES.isdisjoint(properties)
            return None if is_event or _TAXON in properties else name
    return None
