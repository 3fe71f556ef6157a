import json


async def test_which_addresses_only_the_hall_can_reach(script):
    """The ranges are those of RFC 1918, 3927, 4193 and 6598."""
    private = """localhost 127.0.0.1 10.1.2.3 172.16.0.1 172.31.9.9 192.168.1.20 169.254.3.4 100.64.0.1 100.127.0.1
        [::1] [fd12::1] [fe80::1] laptop laptop.local laptop.home.arpa""".split()
    public = "172.15.0.1 172.32.0.1 192.169.0.1 100.128.0.1 [2001:db8::1] 10.club.example local.example".split()
    body = f"return {json.dumps(private + public)}.filter((host) => isPrivate(`http://${{host}}:8080`));"
    assert await script("/lib/address.js", "isPrivate", body) == private


async def test_which_of_a_clubs_events_is_embedded(script):
    def front(*tonight, latest="2026-01-01"):
        events = [{"id": each, "progress": each} for each in tonight]
        return {"tonight": events, "latest": [{"id": "latest", "day": latest}] if latest else []}

    cases = [
        (front("waiting", "played", "playing"), "playing"),
        (front("waiting", "played"), "played"),
        (front("waiting"), "waiting"),
        (front("waiting", latest="2026-01-08"), "latest"),
        (front(), "latest"),
        (front(latest=None), None),
    ]
    body = f'return {json.dumps([given for given, _ in cases])}.map((each) => currentEvent(each, "2026-01-08")?.id);'
    assert await script("/embed/following.js", "currentEvent", body) == [chosen for _, chosen in cases]
