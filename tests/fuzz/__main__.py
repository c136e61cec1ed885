"""`python -m tests.fuzz TARGET --seconds N` searches for an input that breaks a target."""

import argparse
import random
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(
    include=["fairtable_games", "fairtable_hardware", "fairtable_protocol"]
):
    from tests.fuzz.mutations import mutated
    from tests.fuzz.targets import TARGETS

MAX_INPUT_BYTES = 200_000


def mutate(data, max_size, seed):
    chooser = random.Random(seed)
    changed = mutated(data, chooser) if chooser.random() < 0.7 else None
    return (changed or atheris.Mutate(data, max_size))[:max_size]


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz", description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--out", type=Path, default=Path("dist/fuzz"), help="keeps what is found")
    parser.add_argument("--replay", type=Path, help="runs the target on this one input")
    arguments = parser.parse_args()
    run, seeds = TARGETS[arguments.target]
    if arguments.replay:
        return print(run(arguments.replay.read_bytes()))
    if arguments.seconds < 1:
        parser.error("--seconds must be at least 1")
    corpus = arguments.out / arguments.target
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    flags = {
        "max_total_time": arguments.seconds,
        "max_len": MAX_INPUT_BYTES,
        "timeout": 30,
        "artifact_prefix": f"{corpus}-",
    }
    words = [sys.argv[0], str(corpus), *(f"-{flag}={value}" for flag, value in flags.items())]
    atheris.Setup(words, run, custom_mutator=mutate)
    return atheris.Fuzz()


main()
