import { expect } from 'chai';
import { defineDatasource } from '../../modules/fleet/domain/datasource.ts';
import { connectionOf } from '../../modules/fleet/hub/datasources/connection.ts';
import { connectionOf as connectionOfFlags } from '../../platform/cli/store-options.ts';

const URLS = {
  sigv4: 'https://aps-workspaces.eu-west-1.amazonaws.com/workspaces/ws-1',
  google: 'https://monitoring.googleapis.com/v1/projects/shop/location/global/prometheus',
  azure: 'https://shop-abcd.westeurope.prometheus.monitor.azure.com',
};

describe("a cloud's identity", () => {
  const define = (type, url, tls) => defineDatasource({ name: 'cloud', type: 'prometheus', url, auth: { type, tls } });

  for (const type of ['google', 'azure']) {
    it(`signs in a datasource of ${type}, and follows no other URL`, () => {
      expect(connectionOf(define(type, URLS[type])).sign.type).to.equal(type);
      const { host } = new URL(URLS[type]);
      for (const url of [`http://${host}`, `https://${host}.example.test`, URLS.sigv4])
        expect(() => define(type, url)).to.throw('sends its token only to');
      expect(() => define(type, URLS[type], { insecureSkipVerify: true })).to.throw("the system's authorities");
    });
  }

  it('is chosen by --prometheus-url, unless other credentials are given', () => {
    for (const [type, prometheusUrl] of Object.entries(URLS)) {
      expect(connectionOfFlags({ prometheusUrl }).sign.type).to.equal(type);
      expect(connectionOfFlags({ prometheusUrl, prometheusBearerToken: 'own' }).sign).to.equal(undefined);
    }
    expect(connectionOfFlags({ prometheusUrl: 'https://thanos.example.test' }).sign).to.equal(undefined);
  });
});
