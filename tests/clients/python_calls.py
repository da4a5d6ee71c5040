"""python.test.mjs runs this, with the wheel installed and a server at OFFSTAGE_URL."""

import json
import os
import pickle
import threading
import time
import unittest
from datetime import datetime, timedelta, timezone
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import MappingProxyType
from urllib.error import HTTPError
from urllib.request import urlopen

from offstage import Offstage, OffstageError, sign_url

CASES = json.loads(Path(__file__).with_name("cases.json").read_bytes())
URL = os.environ["OFFSTAGE_URL"]
RED = {"width": 90, "height": 60, "background": "red"}

client = Offstage(URL + "/", token="token")
photo = client.render(RED).content


def busy(after):
    return 503, {"Retry-After": after}, b'{"code": "queue_full", "detail": "", "pointer": ""}'


class Calls(unittest.TestCase):
    def error_of(self, call, *args, **options):
        with self.assertRaises(OffstageError) as caught:
            call(*args, **options)
        return caught.exception

    def mock(self, *answers):
        """Gives each answer, a (status, headers, body) or None for silence, and then the last."""
        requests, ended = [], threading.Event()

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                requests.append((body, time.monotonic()))
                answer = answers[min(len(requests), len(answers)) - 1]
                if answer is None:
                    return ended.wait()
                self.send_response_only(answer[0])
                for name, value in answer[1].items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(answer[2])

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        for step in (server.server_close, server.shutdown, ended.set):
            self.addCleanup(step)
        return f"http://127.0.0.1:{server.server_port}", requests

    def test_renders_with_stats_warnings_frames_and_widths(self):
        document = RED | {"draw": [{"type": "rect", "width": 1, "height": 1}]}
        picture = client.render(document)
        self.assertEqual((picture.width, picture.height, picture.media_type), (90, 60, "image/png"))
        self.assertEqual((picture.warning_count, picture.stats["nodes"]), (1, 1))
        result = client.render_frames(document | {"frames": {"count": 2, "fps": 4}})
        self.assertEqual([(one.time, one.width) for one in result.frames], [(0, 90), (0.25, 90)])
        self.assertEqual([one["code"] for one in result.warnings], ["nothing_to_draw"])
        output = MappingProxyType({"widths": range(30, 91, 60)})
        small, _ = client.render_frames(RED | {"output": output}).frames
        self.assertEqual((small.width, small.height), (30, 20))
        self.assertEqual(client.inspect(small.content)["width"], 30)

    def test_uploads_under_any_name(self):
        for src in CASES["uploadNames"]:
            document = {"width": "auto", "height": "auto", "scene": {"type": "image", "src": src}}
            facts = client.inspect(client.render(document, files={src: photo}).content, colors=True)
            self.assertEqual((facts["width"], facts["color"]), (90, "#ff0000"))

    def test_keeps_assets_on_conditions(self):
        assets, name = client.assets, "brand/logo@2x.png"
        etag = assets.put(name, photo, if_none_match="*")
        assets.put("other", b"1")
        self.assertEqual(vars(assets.get(name)), {"content": photo, "etag": etag})
        self.assertEqual([entry["name"] for entry in assets.list("brand/")], [name])
        self.assertEqual(client.inspect("store:" + name)["height"], 60)
        self.assertEqual(self.error_of(assets.put, name, photo, if_none_match="*").status, 412)
        self.assertEqual(self.error_of(assets.put, name, photo, if_match='"old"').status, 412)
        self.assertEqual(self.error_of(assets.delete, name, if_match='"old"').status, 412)
        assets.delete(name, if_match=etag)
        self.assertEqual(self.error_of(assets.get, name).code, "not_found")
        for bad in CASES["badNames"]:
            self.assertRaises(ValueError, assets.delete, bad)

    def test_keeps_and_renders_templates(self):
        name, files = "t/thumbnail", {"photo": photo}
        client.templates.put(name, CASES["thumbnail"])
        self.assertEqual(client.templates.get(name).content, CASES["thumbnail"])
        self.assertEqual([entry["name"] for entry in client.templates.list("t/")], [name])
        picture = client.render_template(name, {"size": 30}, files=files, accept="image/webp")
        self.assertEqual((picture.media_type, picture.width), ("image/webp", 30))
        result = client.render_template_frames(name, {"size": None}, files=files)
        self.assertEqual((result.media_type, result.frames[0].width), ("image/jpeg", 40))

    def test_raises_errors_with_their_codes(self):
        error = self.error_of(client.render, RED | {"scene": {"opacity": 50}})
        error = pickle.loads(pickle.dumps(error))
        self.assertEqual((error.status, error.code), (422, "invalid_value"))
        self.assertRegex(str(error), "^invalid_value at /scene/opacity: .*50")
        self.assertEqual(self.error_of(Offstage(URL).render, RED).code, "unauthorized")
        self.assertRaises(ValueError, client.render, RED | {"scene": {"x": float("nan")}})
        self.assertRaises(ValueError, Offstage, "127.0.0.1:8080")
        body = b'{"code": "fetch_failed", "detail": "", "pointer": "", "originStatus": 404}'
        self.assertEqual(OffstageError(502, body).origin_status, 404)

    def test_signs_urls_that_give_the_picture_of_their_params(self):
        vector, name = CASES["vector"], "social/card@2"
        self.assertEqual(sign_url("card", vector["params"], key="secret"), vector["url"])
        client.templates.put(name, CASES["card"])

        def get(params, key="secret", expires=None):
            try:
                with urlopen(sign_url(name, params, url=URL, key=key, expires=expires)) as response:
                    return response.read()
            except HTTPError as error:
                return json.load(error)["code"]

        later = datetime.now(timezone.utc) + timedelta(hours=1)
        for params in [*CASES["signed"], {"title": None, "tag": ("a", "b")}]:
            for expires in (None, later):
                expected = client.render_template(name, params).content
                self.assertEqual(get(params, expires=expires), expected)
        self.assertEqual(get({}, expires=time.time() - 5), "url_expired")
        self.assertEqual(get({}, key="other"), "bad_signature")
        self.assertRaises(ValueError, get, {}, key="")
        self.assertRaises(ValueError, get, {"exp": 1})

    def test_waits_as_a_503_asks_and_sends_the_same_body_again(self):
        past = formatdate(0, usegmt=True)
        url, requests = self.mock(busy("1"), busy(past), (200, {}, b'{"width": 7}'))
        self.assertEqual(Offstage(url).inspect(b"file")["width"], 7)
        self.assertEqual([body for body, _ in requests], [b"file"] * 3)
        self.assertGreaterEqual(requests[1][1] - requests[0][1], 1)

    def test_bounds_its_retries_and_retries_nothing_else(self):
        for answer, options, tries, code in [
            (busy("0"), {}, 4, "queue_full"),
            (busy("0"), {"retries": 0}, 1, "queue_full"),
            (busy("3600"), {}, 1, "queue_full"),
            (busy(formatdate(time.time() + 3600, usegmt=True)), {}, 1, "queue_full"),
            ((503, {}, b"<h1>Down \xff</h1>"), {"retries": 2, "max_wait": 0.01}, 3, None),
            ((500, {"Retry-After": "0"}, b"null"), {}, 1, None),
            ((302, {"Location": "/elsewhere"}, b""), {}, 1, None),
        ]:
            url, requests = self.mock(answer)
            error = self.error_of(Offstage(url, **options).render, RED, files={"photo": photo})
            self.assertEqual((error.status, error.code), (answer[0], code))
            self.assertEqual([photo in body for body, _ in requests], [True] * tries)

    def test_stops_at_a_timeout(self):
        url, _ = self.mock(None)
        self.assertRaisesRegex(OSError, "timed out", Offstage(url, timeout=0.05).render, RED)


if __name__ == "__main__":
    unittest.main()
