import { expect } from 'chai';
import fc from 'fast-check';
import { decodeForEditing, decodeText, encodeEdited } from '../../platform/adapters/text.ts';

const TEXT = 'name: café\r\nnote: 𝄞\r\n';
const utf16 = (text) => Buffer.from(text, 'utf16le');

describe('bytes as text', () => {
  const EDITABLE = [Buffer.from(TEXT), Buffer.from(`\ufeff${TEXT}`), utf16(`\ufeff${TEXT}`)];

  it('read the same whatever the byte order mark', () => {
    for (const bytes of [...EDITABLE, utf16(`\ufeff${TEXT}`).swap16()]) {
      expect(decodeText(bytes)).to.equal('name: café\nnote: 𝄞\n');
    }
  });

  it('are refused with the line that is not text', () => {
    expect(() => decodeText(Buffer.from('a: 1\r\nb: café\r\n', 'latin1'))).to.throw('line 2 is not UTF-8 text');
    expect(() => decodeText(utf16('a: 1'))).to.throw('line 1 is not UTF-8 text');
  });

  it('can be edited only if they come back as they were', () => {
    for (const bytes of EDITABLE) expect(decodeForEditing(bytes).text).to.equal(TEXT);
    const starts = fc.constantFrom([], [0xef, 0xbb, 0xbf], [0xff, 0xfe], [0xfe, 0xff]);
    fc.assert(
      fc.property(starts, fc.uint8Array({ maxLength: 4 }), (start, rest) => {
        const bytes = Buffer.from([...start, ...rest]);
        const editable = decodeForEditing(bytes);
        return editable === undefined || encodeEdited(editable).equals(bytes);
      }),
    );
  });
});
