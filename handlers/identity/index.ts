import type { Handlers } from '../contract.ts';
import { changeOwnPassword, getMe } from './me.ts';
import { getAuthProviders, login, logout, oidcCallback, oidcLogin } from './sign-in.ts';
import { listSuspendedCredentials, reinstateCredentials } from './suspensions.ts';
import { createToken, listTokens, revokeToken } from './tokens.ts';
import { createUser, deleteUser, getUser, listUsers, resetUserPassword, updateUser } from './users.ts';

export const access = {
  getAuthProviders,
  login,
  logout,
  oidcLogin,
  oidcCallback,
  getMe,
  changeOwnPassword,
  listTokens,
  createToken,
  revokeToken,
  listSuspendedCredentials,
  reinstateCredentials,

  listUsers,
  createUser,
  getUser,
  updateUser,
  deleteUser,
  resetUserPassword,
} satisfies Partial<Handlers>;
