"""The rows that imports write, and the order in which the finishing step needs those that are staged."""

from uristore.captures import YearCapture
from uristore.documents import StoredDocument
from uristore.endorsements import Anchor, Bookmarking, CitedPages, LinkingPage
from uristore.identifiers import DumpedFormatter, Identifiers
from uristore.naming import ListedName, MentionedSubject, PendingRedirect, Sitelinks, TypedSubject
from uristore.rows import Row
from uristore.subjects import Link, Name, Subject
from uristore.votes import Vote

EARLY: list[type[Row]] = [Subject, MentionedSubject, TypedSubject, PendingRedirect, Sitelinks, Identifiers]
# Redirects, sitelinks and identifiers add to some of these, so they are merged afterwards, and only once.
LATE: list[type[Row]] = [Link, Name, Vote, YearCapture, Bookmarking, Anchor]
STAGED = EARLY + LATE
DIRECT: list[type[Row]] = [StoredDocument, LinkingPage, CitedPages, DumpedFormatter, ListedName]
BY_NAME = {kind.__name__: kind for kind in STAGED + DIRECT}
