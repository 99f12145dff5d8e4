"""What the Hugging Face libraries send to a mock Hub on loopback when literalize loads a model."""

import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import torch
from transformers import NllbTokenizer, T5Config, T5ForConditionalGeneration

COMMIT = "0" * 40
MODEL_INFO_PATH = "/api/models/test/model"
# The host program imports the Hub library first, which reads its settings on import.
PRELUDE = "import sys, huggingface_hub.constants\n"
LOADERS = {
    "engine": "from literalize.adapters.transformers import TransformersEngine\n"
    "TransformersEngine(sys.argv[1])(['a'])",
    "encoder": "from literalize.evaluation.semantic_similarity import Encoder\n"
    "Encoder(sys.argv[1]).load_model()",
}


@pytest.fixture(scope="module")
def model_directory(tmp_path_factory):
    """An untrained model with only `.bin` weights, as many Marian models have."""
    directory = tmp_path_factory.mktemp("model")
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "▁", "a"]
    tokenizer = NllbTokenizer(vocab={piece: n for n, piece in enumerate(pieces)}, merges=[])
    config = T5Config(
        vocab_size=len(tokenizer), d_model=8, d_ff=8, num_layers=1, decoder_start_token_id=1
    )
    tokenizer.save_pretrained(directory)
    config.save_pretrained(directory)
    torch.save(T5ForConditionalGeneration(config).state_dict(), directory / "pytorch_model.bin")
    return directory


@pytest.fixture
def hub(model_directory):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.server.requests.append((self.path, self.headers["User-Agent"]))
            path = model_directory / self.path.rpartition("/")[2]
            body = path.read_bytes() if path.is_file() else b""
            if self.path == MODEL_INFO_PATH:
                body = json.dumps({"id": "test/model", "sha": COMMIT}).encode()
            self.send_response(200 if body else 404)
            if not body:
                self.send_header("X-Error-Code", "EntryNotFound")
            self.send_header("X-Repo-Commit", COMMIT)
            self.send_header("ETag", hashlib.sha256(body).hexdigest())
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(body)

        def do_HEAD(self):
            self.do_GET()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def load_model(hub, loader, name, home):
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
    }
    command = [sys.executable, "-c", PRELUDE + LOADERS[loader], name]
    subprocess.run(command, env=environment, check=True)


@pytest.mark.parametrize("loader", LOADERS)
def test_a_download_sends_no_telemetry_and_requests_no_conversion(hub, loader, tmp_path):
    load_model(hub, loader, "test/model", tmp_path)
    paths = {path for path, _ in hub.requests}
    assert any(path.endswith("/pytorch_model.bin") for path in paths)
    download_prefixes = ("/test/model/resolve/", f"{MODEL_INFO_PATH}/tree/")
    assert {path for path in paths if not path.startswith(download_prefixes)} <= {MODEL_INFO_PATH}
    assert not any("file_type/" in user_agent for _, user_agent in hub.requests)


def test_a_local_model_causes_no_request_and_no_cache_file(hub, model_directory, tmp_path):
    load_model(hub, "engine", model_directory, tmp_path)
    assert hub.requests == []
    assert list(tmp_path.iterdir()) == []
