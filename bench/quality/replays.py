"""Turns the replays that two free games ship with into logs of real play.

    python3 replays.py GAMES OUT

GAMES is the folder that Debian's freedoom, freedm and supertuxkart-data put their
files in, such as /usr/share/games. Doom's demos hold only keys, so dsda-doom plays
them to tell where each player stood.

Replays go in turn to OUT/practice and OUT/blind. Each gives a log for each thing that
its player decides, and a game's replays are also joined into long logs.
"""

import csv
import math
import os
import shutil
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

Point = tuple[float, float, float]
Wall = tuple[float, float, float, float]


@dataclass
class Frame:
    """What a player saw, and what they did next, by the name of each decision."""

    inputs: dict[str, float]
    actions: dict[str, str]


def degrees(radians: float) -> float:
    return math.degrees(math.remainder(radians, math.tau))


def by_sign(x: float, below: str, zero: str, above: str, slack: float = 0) -> str:
    return below if x < -slack else above if x > slack else zero


def driveline(track: Path) -> list[tuple[Point, Point]]:
    """Returns the left and right edge of the road, at each step of the main loop."""
    quads: list[list[Point]] = []

    def corner(text: str) -> Point:
        if ":" in text:
            quad, index = map(int, text.split(":"))
            return quads[quad][index]
        x, y, z = map(float, text.split())
        return x, y, z

    for quad in ElementTree.parse(track / "quads.xml").iter("quad"):
        quads.append([corner(quad.attrib[f"p{i}"]) for i in range(4)])
    loop = next(ElementTree.parse(track / "graph.xml").iter("edge-loop"))
    return [(q[0], q[1]) for q in quads[: int(loop.attrib["to"]) + 1]]


def metre_marks(road: list[tuple[Point, Point]]) -> list[tuple[Point, float]]:
    """Returns the middle and the width of the road, about once a metre."""
    steps = [([(a + b) / 2 for a, b in zip(left, right)], math.dist(left, right)) for left, right in road]
    marks = []
    for (start, width), (end, _) in zip(steps, steps[1:] + steps[:1]):
        count = max(round(math.dist(start, end)), 1)
        for i in range(count):
            x, y, z = (a + (b - a) * i / count for a, b in zip(start, end))
            marks.append(((x, y, z), width))
    return marks


def race(replay: Path) -> list[Frame]:
    lines = replay.read_text().splitlines()
    head = dict(line.split(": ", 1) for line in lines if ": " in line)
    marks = metre_marks(driveline(replay.parent.parent / "tracks" / head["track"]))
    if head["reverse"] == "1":
        marks.reverse()
    rows = [list(map(float, line.split())) for line in lines if line[0].isdigit()]
    frames = []
    for now, then in zip(rows, rows[1:]):
        x, y, z, qx, qy, qz, qw, speed = now[1:9]
        facing = math.atan2(2 * (qx * qz + qw * qy), 1 - 2 * (qx * qx + qy * qy))
        at = min(range(len(marks)), key=lambda i: math.dist(marks[i][0], (x, y, z)))
        (mx, _, mz), width = marks[at]
        inputs = {"x": x, "y": y, "z": z, "facing": degrees(facing), "speed": speed, "nitro": now[16], "jumping": now[25]}
        inputs |= {"driven": now[20], "width": width, "to_middle": (mx - x) * math.cos(facing) - (mz - z) * math.sin(facing)}
        for metres in (5, 10, 20, 40):
            (ax, _, az), _ = marks[(at + metres) % len(marks)]
            inputs[f"bearing_{metres}"] = degrees(math.atan2(ax - x, az - z) - facing)
        steer = by_sign(then[9], "left", "straight", "right", slack=0.25)
        frames.append(Frame(inputs, {"steer": steer, "skid": steer + "_skid" if then[14] else steer}))
    return frames


def races(games: Path) -> Iterator[tuple[str, list[list[Frame]]]]:
    for replay in sorted((games / "supertuxkart/data/replay").glob("*.replay")):
        if "egghunt" not in replay.name:  # which follows no road
            yield replay.stem, [race(replay)]


def lumps(wad: Path) -> list[tuple[str, bytes]]:
    data = wad.read_bytes()
    count, at = struct.unpack_from("<ii", data, 4)
    entries = struct.iter_unpack("<ii8s", data[at : at + 16 * count])
    return [(name.rstrip(b"\0").decode(), data[start : start + size]) for start, size, name in entries]


def walls_of(wad: list[tuple[str, bytes]], episode: int, level: int) -> list[Wall]:
    at = next(i for i, (name, _) in enumerate(wad) if name in (f"E{episode}M{level}", f"MAP{level:02}"))
    parts = dict(wad[at : at + 11])
    corners = list(struct.iter_unpack("<hh", parts["VERTEXES"]))
    lines = struct.iter_unpack("<HHH8x", parts["LINEDEFS"])
    return [corners[a] + corners[b] for a, b, flags in lines if flags & 1]  # those that block


def free_way(walls: list[Wall], x: float, y: float, angle: float) -> float:
    dx, dy, nearest = math.cos(angle), math.sin(angle), 2048.0
    for x1, y1, x2, y2 in walls:
        across = dx * (y2 - y1) - dy * (x2 - x1)
        if across and 0 <= ((x1 - x) * dy - (y1 - y) * dx) / across <= 1:
            away = ((x1 - x) * (y2 - y1) - (y1 - y) * (x2 - x1)) / across
            nearest = away if 0 <= away < nearest else nearest
    return nearest


def poses(wad: Path, demo: bytes) -> list[tuple[float, float, float, float]]:
    """Returns the place and the angle of each player in turn, after each tic."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "demo.lmp").write_bytes(demo)
        subprocess.run(
            [shutil.which("dsda-doom") or "/usr/games/dsda-doom", "-iwad", wad.resolve(), "-fastdemo", "demo.lmp"]
            + ["-nodraw", "-nosound", "-export_ghost", "ghost"],
            cwd=folder,
            env=os.environ | {"HOME": folder, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"},
            capture_output=True,
            check=False,  # the end of a timed demo counts as an error
        )
        records = struct.iter_unpack("<iiiI20x", Path(folder, "ghost.gst").read_bytes()[8:])
    return [(x / 65536, y / 65536, z / 65536, angle * math.tau / 2**32) for x, y, z, angle in records]


def fight(demo: bytes, stood: list[tuple[float, float, float, float]], walls: list[Wall], me: int) -> list[Frame]:
    players, frames = sum(demo[9:13]), []
    keys = list(struct.iter_unpack("<bbbB", demo[13 : 13 + 4 * len(stood)]))
    for at in range(players + me, len(stood) - players, players):
        (x, y, z, facing), (was_x, was_y, _, _) = stood[at], stood[at - players]
        cos, sin = math.cos(facing), math.sin(facing)
        inputs = {"x": x, "y": y, "z": z, "facing": degrees(facing)}
        inputs |= {"speed": (x - was_x) * cos + (y - was_y) * sin, "drift": (x - was_x) * sin - (y - was_y) * cos}
        for name, turn in {"ahead": 0, "half_left": 45, "left": 90, "behind": 180, "right": -90, "half_right": -45}.items():
            inputs["free_" + name] = free_way(walls, x, y, facing + math.radians(turn))
        others = [stood[at - me + other] for other in range(players) if other != me]
        if others:
            fx, fy, _, aim = min(others, key=lambda other: math.dist(other[:2], (x, y)))
            away, toward = math.dist((fx, fy), (x, y)), math.atan2(fy - y, fx - x)
            inputs |= {"foe_distance": away, "foe_bearing": degrees(toward - facing), "foe_aim": degrees(toward + math.pi - aim)}
            inputs["foe_seen"] = free_way(walls, x, y, toward) >= away
        forward, sideways, turning, buttons = keys[at + players]
        move = by_sign(forward, "back", "stay", "forward") + by_sign(sideways, "_left", "", "_right")
        turn_name = by_sign(turning, "right", "straight", "left")
        frames.append(Frame(inputs, {"move": move, "turn": turn_name, "fire": "fire" if buttons & 1 else "hold"}))
    return frames


def fights(games: Path, *names: str) -> Iterator[tuple[str, list[list[Frame]]]]:
    for name in names:
        path = games / "doom" / f"{name}.wad"
        wad = lumps(path)
        for lump, demo in wad:
            if lump.startswith("DEMO"):
                stood, walls = poses(path, demo), walls_of(wad, demo[2], demo[3])
                yield f"{name}_{lump[4:]}", [fight(demo, stood, walls, me) for me in range(sum(demo[9:13]))]


def write(folder: Path, name: str, frames: list[Frame]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for decision in frames[0].actions:
        with open(folder / f"{name}.{decision}.csv", "w", newline="") as file:
            out = csv.writer(file)
            out.writerow([*frames[0].inputs, "action"])
            out.writerows([*(round(x, 2) for x in f.inputs.values()), f.actions[decision]] for f in frames)


def main(games: Path, out: Path) -> None:
    halves = [out / "practice", out / "blind"]
    kinds = {"kart": races(games), "deathmatch": fights(games, "freedm"), "doom": fights(games, "freedoom1", "freedoom2")}
    for kind, replays in kinds.items():
        joined: list[list[Frame]] = [[], []]
        for i, (name, players) in enumerate(replays):
            for player, frames in enumerate(players, 1):
                write(halves[i % 2], f"{kind}.{name}_{player}", frames)
                joined[i % 2] += frames
        for half, frames in zip(halves, joined):
            write(half, f"{kind}.joined", frames)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
