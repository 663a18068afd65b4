import type { Handlers } from '../contract.ts';
import { createTeam, deleteTeam, getTeam, listTeams, updateTeam } from './teams.ts';

export const teams = { listTeams, createTeam, getTeam, updateTeam, deleteTeam } satisfies Partial<Handlers>;
