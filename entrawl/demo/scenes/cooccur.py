"""Six acts, three genres, and the reviews and listings that name them together."""

from pathlib import Path

from entrawl.demo.scenes import Scene
from entrawl.demo.web import Web

LISTS = {
    "acts.txt": ["Tin Heron", "The Night Ferries", "Oda Brandt", "Gravel Choir", "Sleet", "Juno Park Trio"],
    "genres.txt": ["folk", "jazz", "heavy metal"],
    "synonyms.tsv": ["jazz\tbebop", "heavy metal\tmetal\tdoom"],
}
PAGES = {
    "Tin Heron": "Tin Heron is a folk duo from the estuary. They learnt their ballads from Oda Brandt.",
    "Harbour festival": "Hear folk artists such as Tin Heron and Oda Brandt, come sleet or shine.",
    "Oda Brandt": "Oda Brandt has collected folk songs for forty years, and once sang with a jazz band.",
    "Late sets": "The Night Ferries play bebop until dawn. Their drummer also leads the Juno Park Trio.",
    "Records of the year": "No jazz record was bolder than the second one by The Night Ferries.",
    "Gravel Choir": "Gravel Choir is a doom band, and the slowest in heavy metal. It toured with Sleet.",
    "Loud weekend": "The cellar is booked by Sleet and other metal artists, with Gravel Choir to close.",
}


def build(web: Web, folder: Path) -> Scene:
    for number, (title, text) in enumerate(PAGES.items()):
        web.page("earshot", f"/{number}", title, text)
    for name, lines in LISTS.items():
        (folder / name).write_text("\n".join(lines) + "\n")
    lists = ["--instances", "acts.txt", "--categories", "genres.txt", "--synonyms", "synonyms.tsv"]
    return Scene(
        "Which genre does each act belong to, and who is it related to?",
        [["cooccur", *lists, "--source", "searxng"]],
        ["search harbour folk", "export cooccurrence --output acts.graphml"],
    )
