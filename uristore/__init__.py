"""The database: schema, ranking, queries, search index, evaluation and export."""
