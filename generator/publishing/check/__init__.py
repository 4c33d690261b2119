"""The final check. It shares no logic with content determination or planning."""
