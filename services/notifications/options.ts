export interface NotificationsOptions {}
