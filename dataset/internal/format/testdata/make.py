"""Writes this folder's binary logs, with pyarrow and DuckDB."""
import datetime

import duckdb
import pyarrow as pa
import pyarrow.feather
import pyarrow.parquet as pq

lengths = [datetime.timedelta(seconds=1.5), None, datetime.timedelta(days=1)]
types = pa.table({
    "stats": pa.array([[("hp", 5), ("ammo", 9)], None, [("ammo", 2), ("mana", None), ("hp", 7)]], pa.map_(pa.string(), pa.int32())),
    "foes": pa.array([[(3, {"x": 1.5})], [], [(4, {"x": 2.5}), (3, {"x": 3.5})]], pa.map_(pa.int8(), pa.struct([("x", pa.float64())]))),
    "since": pa.array(lengths, pa.duration("us")),
    "cast": pa.array([{"left": length} for length in lengths], pa.struct([("left", pa.duration("ms"))])),
    "half": pa.array([2.0**-24, -1.5, 2.0**-15]).cast(pa.float16()),
    "speed": pa.array([0.1, None, 1e300]),
    "icon": pa.array([b"\x89\xff", b"a", b"b"]),
    "action": ["a", "b", "a"],
})
pyarrow.feather.write_feather(types, "types.arrow", compression="uncompressed")
pq.write_table(types, "types.parquet", row_group_size=2)
for version in "1.0", "2.0":
    pq.write_table(types, f"types_split_{version}.parquet", data_page_version=version, use_dictionary=False,
                   use_byte_stream_split=["half", "speed", "since", "stats.key_value.value"])

duckdb.sql("""
    COPY (SELECT to_days(i::INT) + to_milliseconds(250) AS since, {'n': i}::VARIANT AS extra, [[i]] AS grid, 'a' AS action FROM range(2) t(i))
    TO 'duckdb.parquet'
""")
