import { pino } from 'pino';

/** A logger whose entries a test can read. */
export function recordingLog() {
  const entries = [];
  const formatters = { level: (level) => ({ level }) };
  const log = pino({ level: 'debug', formatters }, { write: (line) => entries.push(JSON.parse(line)) });
  return { log, entries, at: (level) => entries.filter((entry) => entry.level === level) };
}

export function failureOf(promise) {
  return promise.then(
    () => Promise.reject(new Error('Expected a failure')),
    (error) => error,
  );
}

export function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { opened, open };
}

export function aborted(signal) {
  return new Promise((resolve) => (signal.aborted ? resolve() : signal.addEventListener('abort', resolve)));
}
