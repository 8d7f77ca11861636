"""Writes this folder's binary logs from duel.csv and nested.jsonl, with pyarrow and polars."""
import decimal

import polars
import pyarrow as pa
import pyarrow.csv
import pyarrow.feather
import pyarrow.json
import pyarrow.parquet as pq

duel = pyarrow.csv.read_csv("duel.csv", convert_options=pyarrow.csv.ConvertOptions(strings_can_be_null=True))
narrow = pa.table({
    "time": duel["time"].cast(pa.timestamp("us")),
    "hp": duel["hp"].cast(pa.uint8()),
    "dist": duel["dist"].cast(pa.float32()),
    "gold": pa.array([decimal.Decimal(v) for v in duel["gold"].to_pylist()], pa.decimal128(12, 2)),
    "seen": duel["seen"],
    "enemy": duel["enemy"].dictionary_encode(),
    "action": duel["action"].cast(pa.large_string()),
})
pq.write_table(duel, "duel.parquet")
pq.write_table(narrow, "duel_narrow.parquet", compression="zstd", row_group_size=5, data_page_version="2.0")
pq.write_table(duel, "duel_pages.parquet", compression="gzip", use_dictionary=False, data_page_size=1, write_batch_size=2,
               use_deprecated_int96_timestamps=True, write_statistics=False)
pq.write_table(duel, "duel_lz4.parquet", compression="lz4")
pyarrow.feather.write_feather(narrow, "duel.arrow", chunksize=5)
polars.from_arrow(duel).write_parquet("duel_polars.parquet")
polars.from_arrow(duel).write_ipc("duel_polars.arrow", compression="lz4")
with pa.ipc.new_stream("duel.arrows", duel.schema) as stream:
    stream.write_table(duel)

nested = pyarrow.json.read_json("nested.jsonl")
pq.write_table(nested, "nested.parquet")
pyarrow.feather.write_feather(nested, "nested.arrow", compression="uncompressed")
