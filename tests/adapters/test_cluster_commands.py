"""Run the commands of docs/cluster.md as written, in a network namespace that has only loopback."""

import gzip
import lzma
import os
import re
import subprocess
from itertools import product
from pathlib import Path

from literalize import Literalizer
from literalize.model.loader import get_resource_path

PAGE = (Path(__file__).parents[2] / "docs" / "cluster.md").read_text("utf-8")
SOURCE = "The ruling sparked protests.\nShe read the book.\n"
# Every process in the PID namespace ends with this script.
SCRIPT = """
ip link set lo up
bash -euc "$1" 2> scheduler.log &
bash -euc "$2" 2> worker.log &
for _ in $(seq 900); do
    [[ $(grep -c 'Registered to' worker.log) == "$WORKER_COUNT" ]] && break
    sleep 0.1
done
bash -euc "$3"
ss --no-header --listening --tcp --udp --numeric > sockets.txt
"""
UNSHARE = "unshare --map-root-user --net --pid --fork --kill-child --mount-proc".split()


def test_the_documented_cluster_listens_only_on_the_named_interface(tmp_path):
    (tmp_path / "source.en").write_text(SOURCE)
    (tmp_path / "shards").mkdir()
    (tmp_path / "shards" / "1.en.gz").write_bytes(gzip.compress(SOURCE.encode()))
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus" / "1.txt.xz").write_bytes(lzma.compress(generate_corpus().encode()))
    environment = os.environ | {
        "INTERFACE": "lo",
        "SCHEDULER": "tcp://127.0.0.1:8786",
        "WORKER_COUNT": "2",
        "TMPDIR": str(tmp_path),
        "PATH": f"{os.environ['PATH']}:/usr/sbin:/sbin",
    }
    scheduler, worker, client = re.findall(r"^```sh\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL)
    command = [*UNSHARE, "bash", "-euc", SCRIPT, "bash", scheduler, worker, client]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)

    expected = Literalizer().rewrite(SOURCE).text
    assert (tmp_path / "literal.en").read_text() == expected != SOURCE
    assert gzip.decompress((tmp_path / "literal" / "1.en.gz").read_bytes()).decode() == expected
    assert (tmp_path / "my-model" / "manifest.json").is_file()
    addresses = [line.split()[4] for line in (tmp_path / "sockets.txt").read_text().splitlines()]
    # The scheduler and each worker have a port and an HTTP server, and each nanny has a port.
    assert len(addresses) == 2 + 2 * 3
    assert {address.rpartition(":")[0] for address in addresses} == {"127.0.0.1"}


def generate_corpus():
    """Return text with enough distinct nouns and verbs for the default numbers of clusters."""
    stems = [f"{first}or{second}" for first, second in product("bcdfghjklmnpqrstvwxz", repeat=2)]
    verbs = re.findall(r"[a-z]+", (get_resource_path("default") / "verb-clusters.txt").read_text())[
        :600
    ]
    return "".join(
        f"She will {verb} the {stems[(index + 7 * offset) % len(stems)]}ation.\n"
        for index, verb in enumerate(verbs)
        for offset in range(25)
    )
