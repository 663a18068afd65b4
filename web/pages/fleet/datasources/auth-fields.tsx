import type { ReactNode } from 'react';
import type { Datasource } from '../../../../generated/models.ts';
import { Checkbox, TextArea, TextField, type Draft } from '../../../kit/index.ts';
import type { DatasourceDraft } from './draft.ts';

interface Props {
  form: Draft<DatasourceDraft>;
  stored: Datasource | undefined;
}

const KEPT = 'Stored. Leave it empty to keep it.';
const PEM = { rows: 3, placeholder: '-----BEGIN CERTIFICATE-----' };

/** What the chosen way of signing in takes. */
export function Credentials({ form, stored }: Props): ReactNode {
  const { draft, bind } = form;
  const isStored = stored?.auth.type === draft.authType && stored.auth.secretConfigured;
  const secret = { type: 'password', autoComplete: 'new-password', ...secretNotes(isStored, { form, stored }) };
  switch (draft.authType) {
    case 'bearer':
      return <TextField label="Token" {...secret} {...bind('token')} name="auth.token" />;
    case 'basic':
      return (
        <div className="fields">
          <TextField label="User" required codes={['invalid_auth']} {...bind('username')} name="auth.username" />
          <TextField label="Password" {...secret} {...bind('password')} name="auth.password" />
        </div>
      );
    case 'sigv4':
      return (
        <>
          <div className="fields">
            <TextField label="Region" required placeholder="eu-west-1" {...bind('region')} name="auth.sigv4.region" />
            <TextField label="Service" placeholder="aps" {...bind('service')} name="auth.sigv4.service" />
          </div>
          <TextField
            label="Role ARN"
            hint="A role to assume with the AWS credentials in the hub's environment."
            {...bind('roleARN')}
            name="auth.sigv4.roleARN"
          />
        </>
      );
    case 'mtls':
      return <ClientCertificate form={form} stored={stored} />;
    case 'google':
      return <p>The hub signs in with its own Google identity, which needs the role Monitoring Viewer.</p>;
    case 'azure':
      return <p>The hub signs in with its own Azure identity, which needs the role Monitoring Data Reader.</p>;
    case 'none':
      return null;
  }
}

export function TlsFields({ form, stored }: Props): ReactNode {
  const { draft, bind } = form;
  const hasCa = stored?.auth.caConfigured;
  return (
    <>
      <TextArea
        label="Certificate authority"
        hint={hasCa ? KEPT : "It replaces the system's authorities for this store."}
        disabled={draft.removesCa}
        {...PEM}
        {...bind('caCert')}
        name="auth.tls.caCert"
      />
      {hasCa && <Checkbox label="Remove the stored authority" {...bind('removesCa')} />}
      {draft.authType !== 'mtls' && <ClientCertificate form={form} stored={stored} />}
      <Checkbox
        label="Do not check the store's certificate"
        hint="Whoever is between the hub and the store can then read the credentials."
        {...bind('insecureSkipVerify')}
      />
    </>
  );
}

function ClientCertificate({ form, stored }: Props): ReactNode {
  const { draft, bind } = form;
  const isStored = stored?.auth.type === draft.authType && stored.auth.clientCertConfigured === true;
  const isNeeded = draft.authType === 'mtls';
  const isInUse = isNeeded || isStored || Boolean(draft.clientCert);
  return (
    <>
      <div className="fields">
        <TextArea
          label="Client certificate"
          hint={isStored && KEPT}
          required={isNeeded && !isStored}
          disabled={draft.removesClientCert}
          {...PEM}
          {...bind('clientCert')}
          name="auth.tls.clientCert"
        />
        <TextArea
          label="Client key"
          rows={PEM.rows}
          placeholder="In PEM, without a passphrase"
          disabled={draft.removesClientCert}
          {...(isInUse && secretNotes(isStored, { form, stored }))}
          {...bind('clientKey')}
          name="auth.tls.clientKey"
        />
      </div>
      {isStored && !isNeeded && (
        <Checkbox label="Remove the stored client certificate" {...bind('removesClientCert')} />
      )}
    </>
  );
}

function secretNotes(isStored: boolean, { form, stored }: Props): { required: boolean; hint: string } {
  if (!isStored) return { required: true, hint: 'It is stored encrypted, and never shown again.' };
  if (form.draft.url.trim() === stored?.url) return { required: false, hint: KEPT };
  return { required: true, hint: 'Enter it again: a stored secret is never sent to another URL.' };
}
