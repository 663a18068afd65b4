const NO_PROXIES = Object.fromEntries(
  ['HTTPS_PROXY', 'HTTP_PROXY', 'NO_PROXY']
    .flatMap((name) => [name, name.toLowerCase()])
    .map((name) => [name, undefined]),
);

/**
 * Inside a `describe`. Gives a function that sets variables until the test ends; `undefined` unsets one. Each test
 * starts without the machine's own proxy.
 */
export function useEnvironment() {
  let earlier = {};
  const assign = (variables) => {
    for (const [name, value] of Object.entries(variables)) {
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    }
  };
  const set = (variables) => {
    earlier = { ...Object.fromEntries(Object.keys(variables).map((name) => [name, process.env[name]])), ...earlier };
    assign(variables);
  };
  beforeEach(() => set(NO_PROXIES));
  afterEach(() => {
    assign(earlier);
    earlier = {};
  });
  return set;
}
