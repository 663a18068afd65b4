import '@fontsource-variable/inter/wght.css';
import './styles/tokens.css';
import './styles/base.css';
import './styles/shell.css';
import './styles/controls.css';
import './styles/content.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router';
import { cache } from './api/client.ts';
import { ROOT } from './api/root.ts';
import logo from './logo.svg';
import { App } from './shell/app.tsx';

const container = document.getElementById('console');
if (!container) throw new Error('index.html has no element for the console.');

// The page names its icon by a relative address, which a browser would resolve anew after each navigation.
document.querySelector('link[rel=icon]')?.setAttribute('href', logo);

createRoot(container).render(
  <StrictMode>
    <QueryClientProvider client={cache}>
      <BrowserRouter basename={ROOT || '/'}>
        <App />
      </BrowserRouter>
    </QueryClientProvider>
  </StrictMode>,
);
