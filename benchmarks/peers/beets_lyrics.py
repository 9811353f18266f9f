"""beets' generic scraper. Reads {id: html} as JSON, and prints lyrics and the best CPU time."""

import json
import sys
import time

from beetsplug.lyrics import Google

pages = json.load(sys.stdin)
times = []
for _ in range(int(sys.argv[1])):
    start = time.process_time()
    lyrics = {name: Google.scrape(html) for name, html in pages.items()}
    times.append(time.process_time() - start)
json.dump({"lyrics": lyrics, "seconds": min(times)}, sys.stdout)
