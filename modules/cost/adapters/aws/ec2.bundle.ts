// The package takes 29 MB, so the build ships only what this call needs.
export { EC2Client, paginateDescribeSpotPriceHistory } from '@aws-sdk/client-ec2';
