import type { Control } from '../contender';

export const TODOS = ['Buy milk', 'Walk the dog', 'Water plants'] as const;
export const NEW_TODO: Control = { role: 'textbox', name: 'What needs to be done?' };
export const TODO_TO_COMPLETE: Control = { role: 'checkbox', name: TODOS[1] };
