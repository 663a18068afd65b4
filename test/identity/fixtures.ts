import { ok, PASSWORD } from '../support/api.ts';

export const reason = 'test';

export function addUser(hub, username, fields = {}) {
  const body = { username, role: 'viewer', password: PASSWORD, mustChangePassword: false, reason, ...fields };
  return hub.api.createUser({ body });
}

export function getUser(hub, username) {
  return ok(hub.api.getUser({ path: { username } }));
}

/** Calls `updateUser` or `deleteUser` on the user's current version. */
export async function change(hub, operation, username, fields = {}) {
  const headers = { 'if-match': String((await getUser(hub, username)).version) };
  return hub.api[operation]({ path: { username }, headers, body: { reason, ...fields } });
}

export function login(hub, username, password = PASSWORD, headers = {}) {
  return hub.as(null).login({ body: { username, password }, headers });
}

export async function addTeams(hub, ...ids) {
  for (const id of ids) await ok(hub.api.createTeam({ body: { id, displayName: id, namespaces: [id], reason } }));
}

/** Oldest first. */
export async function changesOf(hub, targetId) {
  return (await ok(hub.api.queryConfigAudit({ query: { targetType: 'user', targetId, order: 'asc' } }))).items;
}

/** Moves the times in a column into the past. */
export function lapse(hub, table, column, where = {}) {
  return hub
    .db(table)
    .where(where)
    .whereNotNull(column)
    .update({ [column]: hub.db.raw(`now() - interval '1 second'`) });
}
