import { expect } from 'chai';
import { dollars } from '../../platform/cli/terminal.ts';

describe('dollars on the terminal', () => {
  it('have a sign only where a cent is left', () => {
    expect([-0.004, -0.006, -1234.5, 0].map(dollars)).to.deep.equal(['$0.00', '-$0.01', '-$1,234.50', '$0.00']);
  });
});
