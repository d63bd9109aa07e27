"""One module for each format of file. They yield tables, and assign no roles."""

BY_SUFFIX = {
    **dict.fromkeys(("", ".csv", ".tsv", ".tab", ".txt", ".dat", ".out", ".res"), "delimited"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), "workbook"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "nested"),
    **dict.fromkeys((".parquet", ".pq"), "frames"),
    **dict.fromkeys((".npy", ".npz", ".mat"), "arrays"),
}
"""Each module has `read(file, context) -> list[Table]`, and is imported when a file needs it."""

NEVER_OPENED = frozenset((".pkl", ".pickle", ".joblib", ".pt", ".rds", ".rdata", ".h5", ".pdf"))
