"""What all tables share."""

from sqlalchemy import BigInteger, Column, Dialect, Integer, MetaData, Table, Text, TypeDecorator

metadata = MetaData(naming_convention={"ix": "%(table_name)s_by_%(column_0_name)s"})

# Compared byte by byte, so that both databases sort alike and ranges can use an index.
Key = Text().with_variant(Text(collation="C"), "postgresql")
# SQLite numbers the rows itself only where the column is called INTEGER.
Serial = BigInteger().with_variant(Integer(), "sqlite")


class Prose(TypeDecorator[str]):
    """Other people's text, which may hold the NUL that PostgreSQL refuses."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "")


facts = Table(
    "facts",
    metadata,
    Column("name", Key, primary_key=True),
    Column("value", Text, nullable=False),
)
