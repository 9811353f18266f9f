import pytest

from extractors.cooccurrence import lists
from extractors.cooccurrence.queries import PATTERNS, count_questions, questions
from extractors.cooccurrence.vocabulary import Vocabulary
from extractors.errors import InputError

NAMES = Vocabulary(
    ["Air (band)", "Elm"], ["jazz"], ["cool"], {"Elm": ["Elms", "ELM"], "jazz": ["jazz", "bop"]}
)


@pytest.mark.parametrize(("method", "count"), [("weighted", 3), ("dm", 6), ("pcm", 11), ("pm", 42)])
def test_the_number_of_queries_is_known_beforehand(method, count):
    assert len(list(questions(method, NAMES, PATTERNS))) == count_questions(method, NAMES, PATTERNS) == count


def test_one_slot_is_filled_and_a_qualifier_is_a_loose_word():
    names = Vocabulary(["Air (band)", "!!!"], ["[pop]"])
    asked = [(one.phrases, one.words) for one in questions("pm", names, ["{artist} and other [Genre] acts"])]
    assert asked == [(("Air and other", "acts"), ("band",)), (("and other [pop] acts",), ())]


@pytest.mark.parametrize(
    "text", ["soul\tR&B\nsoul\tfunk\n", "soul,R&B,funk\r\n", "Category;Synonyms\nsoul;R&B|funk"]
)
def test_synonyms_as_people_save_them(text):
    assert lists.read_synonyms(text, "synonyms") == {"soul": ["R&B", "funk"]}


def test_a_truth_that_contradicts_itself_is_refused():
    with pytest.raises(InputError, match="line 3: 'Ash' is both"):
        lists.read_truth("Ash\tjazz\nElm\trock\nAsh\trock", "truth")
