import { deactivateUsers } from '../django/deactivate-users';
import { fileIssue } from '../gitea/file-issue';
import { listIssues } from '../gitea/list-issues';
import { changeConstant } from '../node-red/change-constant';
import { raisePrices } from '../vendure/raise-prices';

export const TASKS = { fileIssue, listIssues, raisePrices, changeConstant, deactivateUsers };
