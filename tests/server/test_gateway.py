"""The real server on loopback, in front of a few toy views."""

import hashlib
import io
import socket
import threading
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from django.http import FileResponse, HttpResponse, JsonResponse, StreamingHttpResponse
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt

from campaigns.hosting.uploads import accepts_upload
from rules.errors import Refusal
from rushlight.server import bodies
from rushlight.server.gateway import Gateway
from rushlight.server.listening import Server, listen
from rushlight.server.workers import Workers

MB = 1024 * 1024
LARGE = bytes(range(256)) * 4096 * 12
carry_on = threading.Event()


@csrf_exempt
def digest(request):
    return HttpResponse(hashlib.sha256(request.read()).hexdigest())


@accepts_upload(4)
@csrf_exempt
def upload(request):
    return digest(request)


def echo(request, word):
    reply = JsonResponse(
        {
            "word": word,
            "q": request.GET.get("q"),
            "from": request.META["REMOTE_ADDR"],
            "https": request.is_secure(),
        }
    )
    reply.set_cookie("a", "1")
    reply.set_cookie("b", "2")
    return reply


def in_two_parts():
    thread = threading.get_ident()
    yield b"first "
    carry_on.wait(10)
    yield b"same thread" if thread == threading.get_ident() else b"another thread"


def failing():
    yield b"half"
    raise RuntimeError("mid-stream")


def fault(request, token):
    raise RuntimeError("in the view")


urlpatterns = [
    path("digest", digest),
    path("upload", upload),
    path("echo/<word>", echo),
    path("fault/<token>", fault),
    path("parts", lambda request: StreamingHttpResponse(in_two_parts())),
    path("failing", lambda request: StreamingHttpResponse(failing())),
    path("file", lambda request: FileResponse(io.BytesIO(LARGE))),
    path(
        "generated",
        lambda request: StreamingHttpResponse(LARGE[at : at + 4096] for at in range(0, len(LARGE), 4096)),
    ),
    path("site/", include("rushlight.urls")),  # The page that gives a refusal links to these.
]
handler500 = lambda request: HttpResponse(status=500)  # noqa: E731


@pytest.fixture(autouse=True)
def toy_site(settings):
    settings.ROOT_URLCONF = __name__
    settings.MIDDLEWARE = ["django.middleware.common.CommonMiddleware"]
    settings.ALLOWED_HOSTS = ["127.0.0.1", "127.0.0.2"]


@contextmanager
def running():
    """With two threads, so that a few held connections would be enough to stall a naive server."""
    workers, ready = Workers(2), threading.Event()
    gateway = Gateway(workers)

    async def site(scope, receive, send):
        if scope["type"] == "http":
            await gateway(scope, receive, send)

    server = Server(site, listen(0, lan=False), ready=ready.set, give_up=lambda: None)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    assert ready.wait(10)
    try:
        with httpx.Client(
            base_url=f"http://127.0.0.1:{server.port}", trust_env=False, verify=False
        ) as server.web:
            yield server
    finally:
        server.should_exit = True
        thread.join(10)
        workers.stop()


@pytest.fixture
def server():
    with running() as server:
        yield server


def begin(server, head, host="127.0.0.1"):
    connection = socket.create_connection((host, server.port), timeout=10)
    connection.sendall(head.replace("\n", f" HTTP/1.1\nHost: {host}\n", 1).replace("\n", "\r\n").encode())
    return connection


def test_request_and_reply_cross_intact(server):
    reply = server.web.get("/echo/dé %25?q=ü+1")
    assert (reply.json()["word"], reply.json()["q"]) == ("dé %", "ü 1")
    assert dict(reply.cookies) == {"a": "1", "b": "2"}
    for body in (LARGE[: 2 * MB], iter([LARGE[:MB], LARGE[MB : 2 * MB]])):
        assert server.web.post("/digest", content=body).text == hashlib.sha256(LARGE[: 2 * MB]).hexdigest()


def test_paused_uploads_and_downloads_do_not_stall_others(server):
    with ExitStack() as held:
        uploads = [
            held.enter_context(begin(server, "POST /digest\nContent-Length: 4\n\nab")) for _ in range(4)
        ]
        for address in ("/file", "/generated") * 2:
            assert held.enter_context(begin(server, f"GET {address}\n\n")).recv(12) == b"HTTP/1.1 200"
        assert server.web.get("/echo/here").status_code == 200
        uploads[0].sendall(b"cd")
        assert uploads[0].recv(12) == b"HTTP/1.1 200"


def test_stalled_upload_is_ended(server, monkeypatch):
    monkeypatch.setattr(bodies, "PATIENCE", 0.01)
    with begin(server, "POST /digest\nContent-Length: 4\n\nab") as connection:
        assert connection.recv(12) == b"HTTP/1.1 408"


def test_large_body_needs_a_member_and_a_route_that_expects_it(
    server, client, django_user_model, transactional_db
):
    body = LARGE[: 4 * MB]
    assert server.web.post("/upload", content=body).status_code == 413
    assert server.web.post("/upload", content=iter([body])).status_code == 413

    client.force_login(django_user_model.objects.create(), "django.contrib.auth.backends.ModelBackend")
    server.web.cookies.update({name: cookie.value for name, cookie in client.cookies.items()})
    assert server.web.post("/upload", content=body).text == hashlib.sha256(body).hexdigest()
    assert server.web.post("/digest", content=body).status_code == 413
    assert "the limit is 4 MB" in server.web.post("/upload", content=LARGE).text
    with begin(server, f"POST /upload\nContent-Length: {10**12}\n\n") as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"


@pytest.mark.parametrize("address", ["/file", "/generated"])
def test_large_reply_arrives_whole(server, address):
    assert server.web.get(address).content == LARGE


def test_generator_is_sent_as_it_goes_and_stays_on_one_thread(server):
    with server.web.stream("GET", "/parts") as reply:
        chunks = reply.iter_raw()
        assert next(chunks) == b"first "
        carry_on.set()
        assert b"".join(chunks) == b"same thread"


def test_failed_generator_never_looks_like_a_whole_download(server):
    with pytest.raises(httpx.RemoteProtocolError):
        server.web.get("/failing")


@pytest.mark.parametrize(
    ("proxies", "seen"), [([], "127.0.0.1"), (["127.0.0.9/32"], "127.0.0.1"), (["127.0.0.1/32"], "192.0.2.7")]
)
def test_forwarded_headers_count_only_from_a_named_proxy(settings, proxies, seen):
    settings.TRUSTED_PROXIES = proxies
    with running() as server:
        headers = {"X-Forwarded-For": "192.0.2.1, 192.0.2.7", "X-Forwarded-Proto": "https"}
        reply = server.web.get("/echo/x", headers=headers).json()
    assert (reply["from"], reply["https"]) == (seen, seen != "127.0.0.1")


def test_log_names_the_route_and_not_the_token(server, caplog):
    assert server.web.get("/fault/s3cret").status_code == 500
    assert "/fault/<token>" in caplog.text
    assert "s3cret" not in caplog.text


def test_door_opens_and_closes_while_running(server):
    with pytest.raises(ConnectionRefusedError):
        begin(server, "", host="127.0.0.2")
    with begin(server, "POST /digest\nContent-Length: 1\n\n") as owner:
        assert server.web.get("/echo/x").status_code == 200
        server.set_open(True)
        with begin(server, "GET /echo/x\n\n", host="127.0.0.2") as phone:
            assert phone.recv(12) == b"HTTP/1.1 200"
            server.set_open(False)
            while phone.recv(4096):  # Times out unless the server hangs up.
                pass
        with pytest.raises(ConnectionRefusedError):
            begin(server, "", host="127.0.0.2")
        owner.sendall(b"x")
        assert owner.recv(12) == b"HTTP/1.1 200"


def test_door_that_cannot_open_leaves_the_server_reachable(server):
    with socket.create_server(("127.0.0.2", server.port)), pytest.raises(Refusal, match="is in use"):
        server.set_open(True)
    assert not server.is_open
    assert server.web.get("/echo/x").status_code == 200
