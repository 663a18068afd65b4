import type { Handlers } from '../contract.ts';
import { changeOwnPassword } from './me.ts';
import { getAuthProviders, login, logout, oidcCallback, oidcLogin } from './sign-in.ts';
import { createUser, deleteUser, getUser, listUsers, resetUserPassword, updateUser } from './users.ts';

export const access = {
  getAuthProviders,
  login,
  logout,
  oidcLogin,
  oidcCallback,
  changeOwnPassword,

  listUsers,
  createUser,
  getUser,
  updateUser,
  deleteUser,
  resetUserPassword,
} satisfies Partial<Handlers>;
