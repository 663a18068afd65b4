import type { ReactNode } from 'react';
import { call } from '../api/client.ts';
import { useDraft } from '../kit/draft.ts';
import { TextField } from '../kit/fields.tsx';
import { FieldError } from '../kit/form-errors.ts';
import { Form } from '../kit/form.tsx';

const BLANK = { currentPassword: '', newPassword: '', repeated: '' };

export function PasswordForm(): ReactNode {
  const { draft, bind, set } = useDraft(BLANK);
  const change = async (): Promise<void> => {
    const { repeated, ...body } = draft;
    if (repeated !== body.newPassword) throw new FieldError('repeated', 'This differs from the new password.');
    await call('changeOwnPassword', { body });
    set(BLANK);
  };
  return (
    <Form submit="Change password" done="Your password is changed." onSubmit={change}>
      <TextField
        label="Current password"
        type="password"
        required
        autoComplete="current-password"
        codes={['invalid_credentials']}
        {...bind('currentPassword')}
      />
      <TextField
        label="New password"
        type="password"
        required
        hint="At least 8 characters. Your other sessions end."
        autoComplete="new-password"
        codes={['invalid_password']}
        {...bind('newPassword')}
      />
      <TextField label="Repeat it" type="password" required autoComplete="new-password" {...bind('repeated')} />
    </Form>
  );
}
