"""Each kind of file, as a `Source` of rows."""
