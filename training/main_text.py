"""Trains the main-text model and writes it into the package, or cross-validates that training by site."""

import argparse

from benchmarks.common import print_table
from benchmarks.pages import read_pages, score
from extractors.document.metadata import read_metadata
from extractors.document.outline import Outline
from extractors.document.render import render
from extractors.page import Page
from training.examples import read_examples
from training.fit import FOLDS, fit_model, fold_of


def cross_validate(pages, examples):
    """Each page's text by id, from a model of which no stage has seen the page's site."""
    texts = {}
    for fold in range(FOLDS):
        model = fit_model([each for each in examples if fold_of(each.site, "validation") != fold])
        for page in pages:
            if fold_of(page.site, "validation") == fold:
                tree = Page(page.body).tree
                outline = Outline(tree)
                texts[page.id] = render(outline, model.choose(outline, read_metadata(tree)))
    return texts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cross-validate", action="store_true", help="print scores, and write nothing")
    arguments = parser.parse_args()
    pages = read_pages()
    examples = [example for page in pages for example in read_examples(page)]
    if arguments.cross_validate:
        scores = score(pages, cross_validate(pages, examples))
        print_table(["set", "F1 on unseen sites"], [(name, f"{f1:.3f}") for name, f1 in scores.items()])
    else:
        fit_model(examples).save()


if __name__ == "__main__":
    main()
