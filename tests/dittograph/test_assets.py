import gzip

from django.templatetags.static import static


def test_plotly_is_compressed_once_and_cached_under_its_version(client, settings, tmp_path):
    settings.CACHE_DIR = tmp_path
    url = static("plotly/plotly.min.js")
    response = client.get(url, headers={"Accept-Encoding": "gzip"})
    assert "?v=" in url and "immutable" in response["Cache-Control"]
    (compressed,) = tmp_path.iterdir()
    assert response.getvalue() == compressed.read_bytes()
    assert gzip.decompress(compressed.read_bytes()) == client.get(url).getvalue()


def test_plotly_is_served_where_the_cache_cannot_be_written(client, settings, tmp_path):
    settings.CACHE_DIR = tmp_path / "file"
    settings.CACHE_DIR.touch()
    assert b"plotly.js" in client.get(static("plotly/plotly.min.js"), headers={"Accept-Encoding": "gzip"}).getvalue()


def test_our_own_files_are_checked_at_each_use(client):
    response = client.get(static("js/app.js"), headers={"Accept-Encoding": "gzip"})
    assert response.getvalue() and response["Cache-Control"].startswith("max-age=0")
    assert client.get(static("js/app.js"), headers={"If-None-Match": response["ETag"]}).status_code == 304
