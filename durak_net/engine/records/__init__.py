"""Games as text: the record, its reader, and the positions that `replay --json` prints."""
