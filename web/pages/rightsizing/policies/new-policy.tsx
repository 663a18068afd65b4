import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { Page, policyPath, useUrlState } from '../../../kit/index.ts';
import { Editor } from './editor.tsx';

export default function NewPolicy(): ReactNode {
  const navigate = useNavigate();
  const clusters = useUrlState().all('cluster') ?? [];
  return (
    <Page
      title="New policy"
      description="A field that is left empty comes from the defaults."
      crumbs={[{ label: 'Policies', to: '/admin/policies' }]}
    >
      <Editor
        type="policy"
        start={{ name: '', clusters, spec: { priority: 100 } }}
        onCreated={({ id }) => navigate(policyPath(id), { replace: true })}
      />
    </Page>
  );
}
