"""Numbers and dates as people write them. Pure text: of docdb, it imports only `fields.field`."""
