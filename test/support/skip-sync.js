// Preloaded into tests and the hubs that they start: their embedded databases neither sync nor keep a reserve.
globalThis[Symbol.for('allot.tests.skipSync')] = true;
