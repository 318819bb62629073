"""Prints what `tailscale funnel` or a cloudflared quick tunnel prints, and connects to nothing.

It notes each start in `starts`, beside itself. A file named PROGRAM.trouble makes it misbehave.
"""

import json
import os
import signal
import sys
from pathlib import Path

me = Path(sys.argv[0])
trouble = me.with_suffix(".trouble")
trouble = trouble.read_text() if trouble.exists() else ""
woken = {signal.SIGUSR1}
signal.pthread_sigmask(signal.SIG_BLOCK, woken)
if trouble == "stubborn":
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
with me.with_name("starts").open("a") as starts:
    print(json.dumps({"name": me.name, "pid": os.getpid(), "arguments": sys.argv[1:]}), file=starts)
count = len(me.with_name("starts").read_text().splitlines())


def log(line):
    print("2027-01-04T20:07:33Z", line, file=sys.stderr, flush=True)


def tailscale():
    if trouble == "fails":
        sys.exit("Logged out.")
    if trouble == "waits":
        print("\nFunnel is not enabled on your tailnet.\nTo enable, visit:\n")
        print("         https://login.tailscale.com/f/funnel?node=n1\n", flush=True)
        signal.sigwait(woken)
    print("Available on the internet:\n\nhttps://laptop.tail0000.ts.net/")
    print(f"|-- proxy {sys.argv[-1]}\n\nPress Ctrl+C to exit.", flush=True)
    signal.sigwait(woken)


def cloudflared():
    log("INF Terms of Use (https://www.cloudflare.com/website-terms/)")
    log("INF Requesting new quick Tunnel on trycloudflare.com...")
    if trouble == "fails":
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": EOF')
    log(f"INF |  https://stand-in-{count}.trycloudflare.com            |")
    if trouble == "waits":
        signal.sigwait(woken)
    log("INF Registered tunnel connection connIndex=0 protocol=quic")
    log("ERR Request failed dest=https://x/" + "a-visitors-path" * 10_000)
    log('ERR Request failed error="EOF" dest=https://x/a-visitors-path')
    signal.sigwait(woken)
    log('ERR Register tunnel error from server side error="Unauthorized: Tunnel not found"')
    signal.sigwait(woken)


{"tailscale": tailscale, "cloudflared": cloudflared}[me.name]()
