import hashlib
import io
import json
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from similarity.engine.language.pipelines import PipelineError, Sources, install, pipeline_id

NAME = "sv_core_news_md"
FILES = {"config.cfg": "", "meta.json": json.dumps({"lang": "sv", "name": "core_news_md", "version": "3.8.0"})}


@pytest.fixture
def sources(tmp_path):
    """With a channel of its own, which is empty until `publish` fills it."""
    (tmp_path / "channel/noarch").mkdir(parents=True)
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield Sources(tmp_path / "cache", channel=f"http://127.0.0.1:{server.server_port}/channel")
    server.shutdown()
    server.server_close()


def publish(tmp_path, checksum=None):
    package = tmp_path / f"channel/noarch/spacy-model-{NAME}-3.8.0-0.tar.bz2"
    with tarfile.open(package, "w:bz2") as archive:
        for name, text in FILES.items():
            entry = tarfile.TarInfo(f"site-packages/{NAME}/{NAME}-3.8.0/{name}")
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    record = {"name": f"spacy-model-{NAME}", "version": "3.8.0", "build": "0", "build_number": 0, "depends": []}
    record |= {"subdir": "noarch", "sha256": checksum or hashlib.sha256(package.read_bytes()).hexdigest()}
    package.with_name("repodata.json").write_text(json.dumps({"packages": {package.name: record}}))
    return package


def test_a_pipeline_is_downloaded_once_and_then_needs_no_channel(tmp_path, sources):
    package, said = publish(tmp_path), []
    with ThreadPoolExecutor(2) as pool:
        folders = set(pool.map(lambda _: install("sv", sources, said.append), range(2)))
    assert folders == {sources.cache / f"{NAME}-3.8.0"}
    assert [line.split()[0] for line in said] == ["Downloading", "Installed"]
    package.unlink()
    assert pipeline_id("sv-FI", sources) == f"{NAME}-3.8.0"


def test_a_package_with_the_wrong_checksum_leaves_nothing_behind(tmp_path, sources):
    publish(tmp_path, checksum="0" * 64)
    with pytest.raises(PipelineError, match="SHA-256"):
        install("sv", sources, print)
    assert not [path for path in sources.cache.iterdir() if path.is_dir()]


def test_a_failed_download_says_what_to_do(sources):
    with pytest.raises(PipelineError, match=f"Check the network connection.*copy the folder {NAME}"):
        install("sv", sources, print)


@pytest.mark.parametrize("named", ["own", f"own/{NAME}"])
def test_a_named_folder_comes_before_a_download(tmp_path, sources, named):
    folder = tmp_path / "own" / NAME
    folder.mkdir(parents=True)
    for name, text in FILES.items():
        (folder / name).write_text(text)
    own = Sources(sources.cache, (tmp_path / named,), channel=sources.channel)
    assert install("sv", own, print) == folder
    (folder / "meta.json").write_text("{")
    with pytest.raises(PipelineError, match="cannot be read"):
        install("sv", own, print)


def test_a_non_commercial_pipeline_is_used_only_when_asked_for_by_name(sources, tmp_path):
    assert pipeline_id("it", sources) == pipeline_id("hi", sources) == ""
    (tmp_path / "config.cfg").touch()
    (tmp_path / "meta.json").write_text('{"lang": "it", "name": "core_news_md", "version": "3.8.0"}')
    assert pipeline_id("it", Sources(sources.cache, (tmp_path,))) == ""
    assert pipeline_id("it", Sources(sources.cache, (tmp_path,), ("it_core_news_md",))) == "it_core_news_md-3.8.0"
