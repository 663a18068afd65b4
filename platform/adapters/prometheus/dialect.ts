// What a managed store does not take is learned from its refusal, since a proxy may hide whose store it is.
import type { Failure, RawSeries } from './replies.ts';

type Outcome = RawSeries[] | Failure;

/** As `selection.ts` writes a selector for several metrics. */
const SEVERAL_METRICS = /\{__name__=~"([\w:|]+)",?/g;
const BAD_OR_UNSUPPORTED = [400, 422, 501];
/** Google's APIs refuse a parameter that they do not know. */
const UNKNOWN_PARAMETER = /Cannot bind query parameter/;

export class Dialect {
  #takesOtherParameters = true;
  #takesSeveralMetrics = true;

  /** `send` asks the store, with or without the parameters that only some stores know. */
  async ask(
    expression: string,
    send: (expression: string, withOtherParameters: boolean) => Promise<Outcome>,
  ): Promise<Outcome> {
    const ask = async (query: string): Promise<Outcome> => {
      const withOthers = this.#takesOtherParameters;
      const outcome = await send(query, withOthers);
      if (!withOthers || Array.isArray(outcome) || !UNKNOWN_PARAMETER.test(outcome.said ?? '')) return outcome;
      this.#takesOtherParameters = false;
      return send(query, false);
    };

    const metrics = [...expression.matchAll(SEVERAL_METRICS)][0]?.[1]?.split('|');
    if (!metrics) return ask(expression);
    if (this.#takesSeveralMetrics) {
      const outcome = await ask(expression);
      if (Array.isArray(outcome) || !mayMeanOneMetric(outcome)) return outcome;
    }

    // Google's and Azure's stores. An expression for several metrics treats each by itself, so the answers add up.
    const answers: RawSeries[][] = [];
    for (const metric of metrics) {
      const outcome = await ask(expression.replace(SEVERAL_METRICS, `${metric}{`));
      if (!Array.isArray(outcome)) return outcome;
      this.#takesSeveralMetrics = false;
      answers.push(outcome.map((series) => ({ ...series, labels: { ...series.labels, __name__: metric } })));
    }
    return answers.flat();
  }
}

/** Their words differ and may change. A refusal for size is not one: that query is split in other ways. */
function mayMeanOneMetric({ status = 0, remedy }: Failure): boolean {
  return BAD_OR_UNSUPPORTED.includes(status) && remedy === 'none';
}
