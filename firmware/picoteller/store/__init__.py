"""The ledger in flash: records, the journal, the snapshot and the archive."""
