// Hears the server's news through one stream, or by polling where a proxy blocks or buffers streams.

const NEWS = ["screen", "paused", "called", "signed-out", "crowded", "ping"];
const FIRST_WORD = 4000;
const LONGEST_SILENCE = 25000;
const POLL_TIMEOUT = 8000;
const FIRST_RETRY = 1000;
const LONGEST_RETRY = 60000;

/** `live` carries the addresses. `hear(news, data)` also gets "connected" and "lost". */
export function listen(live, hear) {
  let source, silence, retry, nextPoll, polling, connected;
  let retryAfter = FIRST_RETRY;
  let ended = false;
  let seen = "";

  function stop() {
    source?.close();
    polling = null;
    for (const timer of [silence, retry, nextPoll]) clearTimeout(timer);
  }

  function start() {
    stop();
    connected = false;
    if (!ended && !document.hidden) openStream();
  }

  function openStream() {
    source = new EventSource(live.dataset.stream);
    source.onerror = fallBack;
    silence = setTimeout(fallBack, FIRST_WORD);
    for (const news of NEWS) source.addEventListener(news, ({ data }) => onStream(news, data));
  }

  function onStream(news, data) {
    polling = null;
    retryAfter = news === "crowded" ? LONGEST_RETRY : FIRST_RETRY;
    clearTimeout(silence);
    silence = setTimeout(fallBack, LONGEST_SILENCE);
    pass(news, data);
  }

  function fallBack() {
    source.close();
    clearTimeout(silence);
    retry = setTimeout(openStream, retryAfter * (1 + Math.random()));
    retryAfter = Math.min(retryAfter * 2, LONGEST_RETRY);
    if (polling) return;
    seen = "";
    poll((polling = {}));
  }

  // `run` tells this run of polls from a later one.
  async function poll(run) {
    if (polling !== run) return;
    try {
      const reply = await fetch(`${live.dataset.poll}?seen=${seen}`, { signal: AbortSignal.timeout(POLL_TIMEOUT) });
      const answer = reply.status === 404 ? { news: { "signed-out": "" } } : await reply.json();
      if (polling !== run) return;
      seen = answer.seen;
      for (const [news, data] of Object.entries(answer.news)) pass(news, data);
    } catch {
      if (polling !== run) return;
      connected = false;
      hear("lost");
    }
    nextPoll = setTimeout(poll, Number(live.dataset.pollEvery), run);
  }

  function pass(news, data) {
    if (!connected) hear("connected");
    connected = true;
    if (news !== "signed-out" && news !== "called") return hear(news, data);
    ended = true;
    stop();
    if (news === "called") live.submit();
    else location.reload();
  }

  document.addEventListener("visibilitychange", start);
  addEventListener("online", start);
  addEventListener("pagehide", stop);
  addEventListener("pageshow", ({ persisted }) => persisted && start());
  start();
}
