/** A reason not to trust what remote read gave. It fails nothing, since the query API is asked instead. */
export class Doubt extends Error {}
