"""The rows that a large import stages, in the order in which its finishing step needs them."""

from uristore.captures import YearCapture
from uristore.endorsements import Anchor, Bookmarking
from uristore.identifiers import Identifiers
from uristore.naming import MentionedSubject, PendingRedirect, Sitelinks, TypedSubject
from uristore.rows import Row
from uristore.subjects import Link, Name, Subject
from uristore.votes import Vote

EARLY: list[type[Row]] = [Subject, MentionedSubject, TypedSubject, PendingRedirect, Sitelinks, Identifiers]
# Redirects, sitelinks and identifiers add to some of these, so they are merged afterwards, and only once.
LATE: list[type[Row]] = [Link, Name, Vote, YearCapture, Bookmarking, Anchor]
STAGED = EARLY + LATE
