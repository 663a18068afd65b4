import { Component, type ReactNode } from 'react';
import { messageOf } from '../../platform/domain/text.ts';
import { Button } from '../kit/button.tsx';
import { Page } from '../kit/page.tsx';
import { Empty } from '../kit/states.tsx';

/** Keeps the navigation when a page throws, or when its script is gone since the hub was upgraded. */
export class CrashGuard extends Component<{ children: ReactNode }, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError(error: unknown): { failure: string } {
    return { failure: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.failure === undefined) return this.props.children;
    const reload = <Button onClick={() => location.reload()}>Reload</Button>;
    return (
      <Page title="This page failed">
        <Empty title={this.state.failure} action={reload}>
          If the hub was just upgraded, reloading fetches the new console.
        </Empty>
      </Page>
    );
  }
}
