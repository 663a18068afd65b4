import { expect } from 'chai';
import fc from 'fast-check';
import { parse } from 'yaml';
import { isOnAws, kindOf, regionOfZone, runningPrices } from '../../../modules/cost/domain/pricing/nodes.ts';
import { PriceList } from '../../../modules/cost/domain/pricing/offers.ts';
import { offersIn } from '../../../modules/cost/domain/pricing/price-file.ts';
import {
  fillFromSeries,
  fitCoreWeight,
  locate,
  quote,
  splitPrice,
} from '../../../modules/cost/domain/pricing/quote.ts';
import { adjustmentFor } from '../../../modules/cost/domain/pricing/settings.ts';
import { meanRates, reprice } from '../../../modules/rightsizing/domain/pricing/rates.ts';
import { PRICE_FILE } from './fixtures.ts';

const SEEDED = { seed: 61, numRuns: 200 };
const between = (min, max) => fc.double({ min, max, noNaN: true });
const KIND = { region: 'eu-west-1', instanceType: 'm5.large' };
const file = new PriceList(offersIn(parse(PRICE_FILE)));
const none = new PriceList();

describe('the kind of a node', () => {
  for (const [provider, label, value, capacityType] of [
    ['EKS', 'eks_amazonaws_com_capacity_type', 'SPOT', 'spot'],
    ['EKS', 'eks_amazonaws_com_capacityType', 'SPOT', 'spot'],
    ['EKS', 'eks_amazonaws_com_capacity_type', 'ON_DEMAND', 'on-demand'],
    ['Karpenter', 'karpenter_sh_capacity_type', 'spot', 'spot'],
    ['Karpenter', 'karpenter_sh_capacity_type', 'reserved', 'on-demand'],
    ['GKE', 'cloud_google_com_gke_spot', 'true', 'spot'],
    ['GKE', 'cloud_google_com_gke_preemptible', 'true', 'spot'],
    ['GKE', 'cloud_google_com_gke_provisioning', 'standard', 'on-demand'],
    ['AKS', 'kubernetes_azure_com_scalesetpriority', 'spot', 'spot'],
  ]) {
    it(`is ${capacityType} on ${provider} with ${label}=${value}`, () => {
      expect(kindOf({ [`label_${label}`]: value }).capacityType).to.equal(capacityType);
    });
  }

  it('comes from the beta labels too', () => {
    const labels = {
      label_beta_kubernetes_io_instance_type: 'n2-standard-4',
      label_failure_domain_beta_kubernetes_io_region: 'us-east1',
    };
    expect(kindOf(labels)).to.include({ instanceType: 'n2-standard-4', region: 'us-east1', capacityType: 'on-demand' });
  });

  it('takes a missing region from the zone, the cluster, or a file with one region', () => {
    expect(['us-gov-west-1a', 'europe-west1-b', 'eastus2-3', '0'].map(regionOfZone)).to.deep.equal([
      'us-gov-west-1',
      'europe-west1',
      'eastus2',
      undefined,
    ]);
    expect(locate([{}, { region: 'own' }], 'given', file).map(({ region }) => region)).to.deep.equal(['given', 'own']);
    expect(locate([{}], undefined, file)[0].region).to.equal('eu-west-1');
  });

  it('is on AWS only with a region and a type of its form', () => {
    expect(isOnAws(KIND)).to.equal(true);
    expect(isOnAws({ region: 'ap-southeast-2', instanceType: 'm7i-flex.2xlarge' })).to.equal(true);
    for (const other of [
      { region: 'us-central1' },
      { region: 'eu-west-1.example/' },
      { instanceType: 'Standard_D4s_v5' },
    ]) {
      expect(isOnAws({ ...KIND, ...other })).to.equal(false);
    }
  });
});

describe('the split of a price', () => {
  const family = (priceOf, sizes = [4, 8, 16]) =>
    new PriceList(
      sizes.map((memoryGiB, index) => ({
        ...KIND,
        instanceType: `${'cmr'[index]}5.large`,
        vcpu: 2,
        memoryGiB,
        onDemand: priceOf(memoryGiB),
      })),
    );

  it('finds the weight that the prices of a family were made with', () => {
    fc.assert(
      fc.property(between(0.001, 1), between(0.001, 1), (a, b) => {
        expect(
          fitCoreWeight(
            KIND,
            family((gib) => 2 * a + b * gib),
          ) /
            (a / b),
        ).to.be.closeTo(1, 1e-6);
      }),
      SEEDED,
    );
  });

  it('finds none in one type, in equal shapes, or where memory is free or pays', () => {
    const lists = [
      family(() => 1, [4]),
      family((gib) => gib, [8, 8, 8]),
      family(() => 0.1),
      family((gib) => 1 / gib),
      none,
    ];
    expect(lists.map((list) => fitCoreWeight(KIND, list))).to.deep.equal(lists.map(() => undefined));
  });

  it('adds up to the price of the node', () => {
    fc.assert(
      fc.property(
        between(0, 100),
        between(0.1, 400),
        between(0.1, 4000),
        between(0.1, 50),
        (price, cores, memoryGiB, weight) => {
          const { cpuCoreHourUSD, memoryGiBHourUSD } = splitPrice(price, { cores, memoryGiB }, weight);
          expect(cores * cpuCoreHourUSD + memoryGiB * memoryGiBHourUSD).to.be.closeTo(price, 1e-9);
          expect(cpuCoreHourUSD).to.be.closeTo(weight * memoryGiBHourUSD, 1e-9);
        },
      ),
      SEEDED,
    );
  });
});

describe('the price of a node', () => {
  const aws = {
    awsOnDemand: new PriceList([{ ...KIND, onDemand: 0.2 }]),
    awsSpot: new PriceList([
      {
        ...KIND,
        spotByZone: [
          ['a', 0.02],
          ['b', 0.04],
        ],
      },
    ]),
  };
  const effective = [{ ...KIND, capacityType: 'on-demand', hourlyUSD: 0.07 }];
  const priced = (node, catalog) =>
    quote(
      { node: 'n', ...KIND, capacityType: 'on-demand', cores: 2, memoryGiB: 8, ...node },
      { effective: [], awsOnDemand: none, awsSpot: none, file, ...catalog },
    );
  const spot = { capacityType: 'spot' };

  for (const [title, node, catalog, expected] of [
    ['what was paid, first', {}, { ...aws, effective }, ['aws', 'cur', 0.07]],
    ['the list price before the file', {}, aws, ['aws', 'list', 0.2]],
    ['the file', {}, {}, ['static', 'static', 0.12]],
    [
      "the zone's spot price, and not what on-demand cost",
      { ...spot, zone: 'b' },
      { ...aws, effective },
      ['aws', 'spot', 0.04],
    ],
    ['the mean of the zones in another', { ...spot, zone: 'c' }, aws, ['aws', 'spot', 0.03]],
    ["the file's zone", { ...spot, zone: 'eu-west-1b' }, {}, ['static', 'static', 0.048]],
    ["the file's spot price before the list price", spot, { awsOnDemand: aws.awsOnDemand }, ['static', 'static', 0.06]],
    ['on demand for spot without a price', { ...spot, instanceType: 'c5.large' }, {}, ['static', 'static', 0.1]],
    ['nothing for an unknown type', { instanceType: 'constructor' }, aws, [undefined, undefined, undefined]],
  ]) {
    it(`is ${title}`, () => {
      const { provider, source, hourlyUSD } = priced(node, catalog);
      expect([provider, source, hourlyUSD]).to.deep.equal(expected);
    });
  }

  it('is split over what is allocatable, or else over the nominal size', () => {
    expect(priced({ cores: 1.5, memoryGiB: 3 }).memoryGiBHourUSD).to.be.closeTo(0.12 / (8 * 1.5 + 3), 1e-12);
    expect(priced({ cores: undefined, memoryGiB: 0 }).cpuCoreHourUSD).to.be.closeTo(0.04, 1e-12);
  });

  it('is divided among the GPUs that pods can ask for, with a weight of 9 outside c, m and r', () => {
    const gpuNode = { instanceType: 'g5.xlarge', cores: 4, memoryGiB: 16 };
    expect(priced(gpuNode)).to.include({ gpus: 1, gpuHourUSD: 1.04, memoryGiBHourUSD: 0.02 });
    expect(priced({ ...gpuNode, gpus: 4 })).to.include({ gpus: 4, gpuHourUSD: 0.26 });
  });

  it('comes from series only where there is no other', () => {
    const series = (node) => ({
      node,
      isRunning: true,
      fromSeries: true,
      region: undefined,
      cpuCoreHourUSD: 1,
      memoryGiBHourUSD: 0.5,
    });
    const own = [
      priced({ node: 'a', isRunning: true }),
      priced({ node: 'b', instanceType: 'x', isRunning: true }),
      { node: 'c', isRunning: false },
    ];
    const prices = runningPrices(fillFromSeries(own, ['a', 'b', 'c'].map(series)));
    expect(prices.map(({ node, region, hourlyUSD }) => [node, region, hourlyUSD])).to.deep.equal([
      ['a', 'eu-west-1', 0.12],
      ['b', 'eu-west-1', 6],
    ]);
  });
});

describe('the rates of a cluster', () => {
  const rates = meanRates([
    { source: 'list', cpuCoreHourUSD: 0.03, memoryGiBHourUSD: 0.004 },
    { source: 'cur', cpuCoreHourUSD: 0.05, memoryGiBHourUSD: 0.006 },
    {},
  ]);
  const inventory = {
    workloads: [{ gpu: { pods: [{ node: 'a', gpuHourUSD: 9 }, { gpuHourUSD: 4 }, { node: 'b' }] } }],
    warnings: [],
  };

  it('are fixed first and discounted then, GPUs too', () => {
    const priced = reprice(
      inventory,
      { rates, gpuHourByNode: new Map([['a', 2]]) },
      { discountPercent: 25, cpuCoreHourUSD: 0.1 },
    );
    expect(priced.rates).to.include({ source: 'metrics', cpuCoreHourUSD: 0.075, memoryGiBHourUSD: 0.00375 });
    expect(priced.workloads[0].gpu.pods.map(({ gpuHourUSD }) => gpuHourUSD)).to.deep.equal([1.5, 3, undefined]);
  });

  it('take the default discount only without an entry of their own', () => {
    const settings = {
      defaultDiscountPercent: 10,
      clusters: [
        { cluster: 'a', discountPercent: 30 },
        { cluster: 'b', cpuCoreHourUSD: 1 },
      ],
    };
    expect(['a', 'b', 'c'].map((name) => adjustmentFor(settings, name).discountPercent)).to.deep.equal([30, 0, 10]);
  });
});
